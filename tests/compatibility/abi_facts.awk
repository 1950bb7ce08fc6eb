# Turns preprocessed ABI headers into one line for each thing that a compiled plugin relies on: a
# macro, a constant, a declaration, a member with its place, or the end of a struct that cannot grow.
/^#define JM_/ { if ($2 != "JM_ABI_MINOR") print; next }
/^#/ { next }
{ text = text " " $0 }

END {
    gsub(/[ \t]+/, " ", text)
    count = split(text, statements, ";")
    for (i = 1; i < count; i++) {
        statement = statements[i]
        if (sub(/^ ?enum \{/, "", statement)) {
            sub(/ ?\}$/, "", statement)
            gsub(/,/, "\n", statement)
            print statement
        } else if (statement ~ /^ ?\}/) {
            if (!grows) print name, "ends after member", place
            name = ""
        } else {
            if (match(statement, /\{/)) {
                name = substr(statement, 1, RSTART - 2)
                statement = substr(statement, RSTART + 1)
                grows = statement == " uint32_t size"
                place = 0
            }
            print name == "" ? statement : name " " ++place ":" statement
        }
    }
}
