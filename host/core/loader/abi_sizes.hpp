// How long each struct that a plugin fills was in ABI 1.0. These never change. Before reading or
// writing a later member, look at the struct's own `size`.
#pragma once

#include <cstddef>

#include "common/errors.hpp"
#include "journeyman/abi/domain_tables.h"
#include "journeyman/abi/learner.h"
#include "journeyman/abi/solver_tables.h"

namespace journeyman {

template <class Struct>
struct FirstSize;

#define JOURNEYMAN_ENDED_WITH(Struct, member)                                                   \
    template <>                                                                                 \
    struct FirstSize<Struct> {                                                                  \
        static constexpr std::size_t bytes = offsetof(Struct, member) + sizeof(Struct::member); \
    }

// NOLINTBEGIN(bugprone-sizeof-expression): some members are pointers.
JOURNEYMAN_ENDED_WITH(jm_plugin, table);
JOURNEYMAN_ENDED_WITH(jm_parameter, traits);
JOURNEYMAN_ENDED_WITH(jm_preference, ideal);
JOURNEYMAN_ENDED_WITH(jm_domain, evaluate);
JOURNEYMAN_ENDED_WITH(jm_instance_info, dimension);
JOURNEYMAN_ENDED_WITH(jm_objective, unit);
JOURNEYMAN_ENDED_WITH(jm_domain_distance, between);
JOURNEYMAN_ENDED_WITH(jm_domain_cost_scale, of);
JOURNEYMAN_ENDED_WITH(jm_domain_parts, combine);
JOURNEYMAN_ENDED_WITH(jm_domain_matrices, get);
JOURNEYMAN_ENDED_WITH(jm_domain_sequences, decode);
JOURNEYMAN_ENDED_WITH(jm_domain_generator, generate);
JOURNEYMAN_ENDED_WITH(jm_domain_catalogue, labels);
JOURNEYMAN_ENDED_WITH(jm_domain_description, summary);
JOURNEYMAN_ENDED_WITH(jm_domain_drawing, draw);
JOURNEYMAN_ENDED_WITH(jm_solver, run);
JOURNEYMAN_ENDED_WITH(jm_call, preference);
JOURNEYMAN_ENDED_WITH(jm_outcome, objectives);
JOURNEYMAN_ENDED_WITH(jm_child, share);
JOURNEYMAN_ENDED_WITH(jm_trainer, train);
JOURNEYMAN_ENDED_WITH(jm_steps, position_distance);
JOURNEYMAN_ENDED_WITH(jm_exercise_info, signature);
JOURNEYMAN_ENDED_WITH(jm_practice_request, seconds);
// NOLINTEND(bugprone-sizeof-expression)

#undef JOURNEYMAN_ENDED_WITH

// Whether it states a size that some version of the ABI has.
template <class Struct>
bool sized(const Struct& given) {
    return given.size >= FirstSize<Struct>::bytes;
}

// A member that a later version added, which is zero where the plugin's struct ends before it.
template <class Struct, class Member>
Member later_member(const Struct& given, Member Struct::* member) {
    static constexpr Struct whole{};
    const auto offset =
        reinterpret_cast<const char*>(&(whole.*member)) - reinterpret_cast<const char*>(&whole);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers.
    return offset + sizeof(Member) <= given.size ? given.*member : Member{};
}

template <class Struct>
void require_sized(const Struct& given, const PluginError& culprit) {
    if (!sized(given)) [[unlikely]] {
        culprit.fault("it passed a struct whose `size` is not set");
    }
}

}  // namespace journeyman
