# Sets `sanitizer_flags`, with which the product is compiled. Under `address`, tests are only linked
# with it, which saves much time.
set(JOURNEYMAN_SANITIZER "" CACHE STRING
    "address, which includes undefined behaviour; thread; or fuzzer, which is address for libFuzzer")

if(JOURNEYMAN_SANITIZER STREQUAL thread)
    set(sanitizer_flags -fsanitize=thread)
elseif(JOURNEYMAN_SANITIZER MATCHES "^(address|fuzzer)$")
    set(sanitizer_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr)
elseif(JOURNEYMAN_SANITIZER)
    message(FATAL_ERROR "JOURNEYMAN_SANITIZER is address, thread or fuzzer")
endif()

if(JOURNEYMAN_SANITIZER STREQUAL fuzzer)
    list(APPEND sanitizer_flags -fsanitize=fuzzer-no-link)
endif()
if(JOURNEYMAN_SANITIZER)
    add_link_options(${sanitizer_flags})
    list(APPEND sanitizer_flags -w -O1 -g1 -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
endif()

# Every routing and tour move's predicted cost is then compared with a recomputation.
option(JOURNEYMAN_CHECK_MOVES "Recheck each move's predicted cost" OFF)
set(check_moves JOURNEYMAN_CHECK_MOVES=$<IF:$<BOOL:${JOURNEYMAN_CHECK_MOVES}>,true,false>)
