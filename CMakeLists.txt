cmake_minimum_required(VERSION 3.20)
project(cudaerr VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Finds the cause of a CUDA error, and gives its fix")

set(CUDAERR_NVCC "" CACHE STRING "The nvcc that builds the repros; empty builds the tool alone")
set(CUDAERR_ARCH "" CACHE STRING "Architectures such as 80;90, or all-major; empty gives PTX only")
option(CUDAERR_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CUDAERR_WARNINGS -Wall -Wextra)
if(CUDAERR_WERROR)
  list(APPEND CUDAERR_WARNINGS -Werror)
endif()
add_compile_options(-O2 ${CUDAERR_WARNINGS} -Wshadow)
add_compile_definitions(_GNU_SOURCE)

if(CUDAERR_NVCC)
  get_filename_component(CUDAERR_NVCC_FOLDER "${CUDAERR_NVCC}" DIRECTORY)
  # nvcc may be a wrapper script, beside another toolkit's libraries or none. The real one knows.
  execute_process(COMMAND "${CUDAERR_NVCC}" --dryrun any.cu OUTPUT_QUIET ERROR_VARIABLE nvcc_plan)
  string(REGEX MATCH "_HERE_=([^\n]*)" nvcc_home "${nvcc_plan}")
  get_filename_component(CUDAToolkit_ROOT "${CMAKE_MATCH_1}" DIRECTORY)
  set(CUDAToolkit_NVCC_EXECUTABLE "${CUDAERR_NVCC}")
  # Given a version to ask for, CMake 4.4 stops with an error of its own on an older toolkit.
  execute_process(COMMAND "${CUDAERR_NVCC}" --version OUTPUT_VARIABLE nvcc_version)
  if(nvcc_version MATCHES "release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.4)
    find_package(CUDAToolkit)
  endif()
endif()

enable_testing()
add_subdirectory(harness)
add_subdirectory(repros)
add_subdirectory(tests EXCLUDE_FROM_ALL)
include(cmake/engine.cmake)
include(cmake/install.cmake)
