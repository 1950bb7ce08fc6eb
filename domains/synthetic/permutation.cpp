#include "synthetic/domain.hpp"

namespace {

struct Kind {
    using Representation = representations::Permutation;
    static constexpr const char* name = "synthetic-permutation";
    static constexpr const char* summary =
        "Random functions of a permutation, to train and test solvers on";
    static auto families() { return synthetic::permutation_families(); }
};

}  // namespace

JOURNEYMAN_DOMAIN(synthetic::Domain<Kind>)
