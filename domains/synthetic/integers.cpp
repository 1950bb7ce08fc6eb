#include "synthetic/domain.hpp"

namespace {

struct Kind {
    using Representation = representations::Integers;
    static constexpr const char* name = "synthetic-integers";
    static constexpr const char* summary =
        "Random functions of bounded integers, to train and test solvers on";
    static auto families() { return synthetic::integer_families(); }
};

}  // namespace

JOURNEYMAN_DOMAIN(synthetic::Domain<Kind>)
