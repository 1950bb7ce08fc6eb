// Finds the optional members of a domain's class, and refuses those that would fail in silence.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "journeyman/domain_types.hpp"

namespace jm::detail {

// Defines has_NAME<Class, Solution>. The address finds a member of the wrong signature, which then
// fails to compile. A call with these arguments finds overloads and templates, which have no one
// address.
#define JM_OPTIONAL_MEMBER(name, ...)                                  \
    template <class S>                                                 \
    struct name##_member {                                             \
        template <class C>                                             \
        using Address = decltype(&C::name);                            \
        template <class C>                                             \
        using Result = decltype(std::declval<C&>().name(__VA_ARGS__)); \
    };                                                                 \
    template <class C, class S>                                        \
    inline constexpr bool has_##name =                                 \
        has<name##_member<S>::template Address, C> || callable<name##_member<S>, C>;

template <class Member, class C>
inline constexpr bool callable = has<Member::template Result, C>;

using std::declval;

JM_OPTIONAL_MEMBER(apply, declval<Move&>(), declval<S&>(), declval<const S*>())
JM_OPTIONAL_MEMBER(write, declval<const S&>(), std::string_view())
JM_OPTIONAL_MEMBER(read, File(), declval<S&>(), Sink())
JM_OPTIONAL_MEMBER(recognise, Files())
JM_OPTIONAL_MEMBER(copy, declval<const S&>(), declval<S&>())
JM_OPTIONAL_MEMBER(adopt, declval<const S&>(), declval<S&>())
JM_OPTIONAL_MEMBER(equal, declval<const S&>(), declval<const S&>())
JM_OPTIONAL_MEMBER(recompute, declval<const S&>())
JM_OPTIONAL_MEMBER(evaluate, File(), Sink())
JM_OPTIONAL_MEMBER(distance, declval<const S&>(), declval<const S&>())
JM_OPTIONAL_MEMBER(position_distance, declval<const S&>(), declval<const S&>())
JM_OPTIONAL_MEMBER(divide, declval<S&>(), std::uint32_t(), std::uint32_t(), std::uint64_t())
JM_OPTIONAL_MEMBER(combine, Span<const S* const>(), declval<S&>())
JM_OPTIONAL_MEMBER(encode, declval<const S&>())
JM_OPTIONAL_MEMBER(decode, Span<const std::int32_t>(), declval<S&>())
JM_OPTIONAL_MEMBER(json, declval<const S&>())
JM_OPTIONAL_MEMBER(summary, declval<const S&>())
JM_OPTIONAL_MEMBER(draw, declval<const S&>(), declval<Canvas>())
JM_OPTIONAL_MEMBER(cost_scale, )
JM_OPTIONAL_MEMBER(matrix, std::string_view())
JM_OPTIONAL_MEMBER(generate, std::uint64_t(), std::uint64_t(), declval<const Settings&>())
JM_OPTIONAL_MEMBER(labels, Files())

#undef JM_OPTIONAL_MEMBER

template <class C>
using FixedHeuristics = decltype(C::heuristics());

// What Context::heuristics declares, which may depend on the instance. Empty if Context has
// `apply`.
template <class Domain>
auto bound_heuristics([[maybe_unused]] const Domain& domain) {
    using Context = typename Domain::Context;
    using Solution = typename Domain::Solution;
    if constexpr (has_apply<Context, Solution>) {
        return Heuristics<Context, Solution>();
    } else if constexpr (has<FixedHeuristics, Context>) {
        return Context::heuristics();
    } else {
        return Context::heuristics(domain);  // Context needs a public static `heuristics`.
    }
}

// Whether a member of this type takes its last parameter by value, and so cannot fill it.
template <class Result, class First, class Last>
std::negation<std::is_reference<Last>> last_by_value(Result (*)(First, Last));
template <class Result, class C, class First, class Last>
std::negation<std::is_reference<Last>> last_by_value(Result (C::*)(First, Last));
template <class Result, class C, class First, class Last>
std::negation<std::is_reference<Last>> last_by_value(Result (C::*)(First, Last) const);
std::false_type last_by_value(...);

template <class Member, class C>
constexpr bool fills_a_copy() {
    if constexpr (has<Member::template Address, C>) {
        return decltype(last_by_value(declval<typename Member::template Address<C>>()))::value;
    } else {
        return false;
    }
}

template <class C, class S>
constexpr bool check_members() {
    static_assert(has_json<C, S> || !callable<summary_member<S>, C>,
                  "Context has 'summary' but no public 'json'");
    static_assert(has_divide<C, S> || !callable<combine_member<S>, C>,
                  "Context has 'combine' but no public 'divide'");
    static_assert(has_encode<C, S> || !callable<decode_member<S>, C>,
                  "Context has 'decode' but no public 'encode'");
    static_assert(!fills_a_copy<copy_member<S>, C>() && !fills_a_copy<adopt_member<S>, C>() &&
                      !fills_a_copy<combine_member<S>, C>() && !fills_a_copy<decode_member<S>, C>(),
                  "'copy', 'adopt', 'combine' and 'decode' take their result as Solution&");
    if constexpr (callable<encode_member<S>, C>) {
        using Items = typename encode_member<S>::template Result<C>;
        static_assert(std::is_reference_v<Items> || std::is_trivially_destructible_v<Items>,
                      "'encode' returns a view, so keep the items in the Context or the Solution");
    }
    return true;
}

}  // namespace jm::detail
