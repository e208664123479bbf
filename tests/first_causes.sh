# Sourced after support.sh by the tests of which cause comes first.

# Reads lines of "CAUSE TEXT", where \n in the text is a line break. A ! after CAUSE means proven.
first_causes_are() {
    while read -r cause text; do
        printf '%b\n' "$text" >log
        run 0 "${cudaerr:?}" explain --json -f log
        first=$(grep -o '"causes":\[{"id":"[^"]*","title":"[^"]*","proven":[a-z]*' out | head -n 1 |
            sed 's/.*"id":"\([^"]*\)".*:/\1 /; s/ true$/!/; s/ false$//')
        [ "$first" = "$cause" ] || fail "$first came first, not $cause, for: $text"
    done
}

# Reads lines of text. Each is tried alone, where it may be taken for a query, and inside a log.
none_gets_an_answer() {
    while read -r text; do
        printf '%s\n' "$text" >alone
        printf '%s\n' starting "$text" >log
        for file in alone log; do
            run 1 "${cudaerr:?}" explain --json -f $file
            has out '"answers":[]'
        done
    done
}
