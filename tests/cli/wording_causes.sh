# Other words for codes and statuses, and calls that failed without one.
. "$ROOT/tests/support.sh"
. "$ROOT/tests/first_causes.sh"

# Reads lines of "ENTRY TEXT", where \n in the text is a line break.
entries_are() {
    while read -r entry text; do
        printf '%b\n' "$text" >log
        run 0 "$cudaerr" explain --json -f log
        has out "\"answers\":[{\"id\":\"$entry\""
    done
}

it "picks the cause by the call that failed"
first_causes_are <<'END'
driver-too-old cuInit failed
driver-too-old ggml_cuda_init: failed to initialize CUDA: (null)
job-fills-gpu cudaMalloc((void**)&a, size) failed
job-fills-gpu Error in cuMemAlloc
other-process-holds-memory cuCtxCreate failed
pinned-memory-exhausted cudaHostAlloc failed
bad-pointer-freed cudaFree() failed
built-for-other-gpu CUDA kernel launch failed
END

it "knows the words of bindings, frameworks and old releases"
entries_are <<'END'
4 what():  unload of CUDA runtime failed
708 CUDA Error: setting the device when a process is active is not allowed
500 pycuda._driver.LogicError: cuModuleGetFunction failed: not found
35 Error: Insufficient CUDA driver: 9010
cublas/any Error Code 1: Cublas (Could not initialize cublas. Please check CUDA installation.)
cublas/15 XlaRuntimeError: INTERNAL: the requested functionality is not supported
message/blas-launch-failed InternalError: Blas SGEMM launch failed : m=1, n=2, k=3
message/cudnn-did-not-start No DNN support for stream
message/no-convolution-algorithm Failed to find any forward convolution algorithm.
message/nccl-timeout Received a dump signal due to a collective timeout from rank 1
END

it "reads NCCL's warnings"
first_causes_are <<'END'
nccl-wrong-interface socket.h:403 NCCL WARN Connect to 10.0.0.1<4321> failed : Connection timed out
nccl-too-old-for-wsl xml.cc:332 NCCL WARN Could not find real path of /sys/class/pci_bus/0000:01
nccl/network-not-available net.cc:579 NCCL WARN Error: network IB not found.
another-rank-failed socket.h:423 NCCL WARN Net : Connection closed by remote peer node2<555>
END

it "raises no alarm on harmless lines"
none_gets_an_answer <<'END'
ibvwrap.c:66 NCCL WARN Failed to open libibverbs.so[.1]
NCCL WARN Could not find a path for pattern 4, falling back to simple order
NCCL WARN [Service thread] Accept failed Resource temporarily unavailable
NCCL INFO Call to connect returned Connection refused, retrying
NCCL INFO NET/Plugin: Failed to find ncclNetPlugin_v8 symbol.
cudaHostRegister failed, falling back to pageable memory
CUDA error checking is on
END
