// The tables that a solver gets only where the barrier grants their feature.
#include <algorithm>

#include "search/search.hpp"

namespace journeyman {

struct FeatureTables {
    template <const jm_domain_distance* Search::* table>
    static jm_status between(void* host, std::uint32_t a, std::uint32_t b, double* apart) {
        *apart = 0;
        return Search::shielded(host, [&](Search& search) {
            *apart = search.context_.distance(*(search.*table), search.filled(a), search.filled(b));
            return JM_OK;
        });
    }

    // A child's costs are weighted, and the domain's scale stands for each objective's.
    static double cost_scale(void* host) {
        const Search& search = *static_cast<Search*>(host);
        if (search.child_number_ == 0) {
            return search.solver_view_.cost_scale();
        }
        double weight = 0;
        for (std::size_t k = 0; k < search.objective_count_; ++k) {
            weight = search.preference_.scalarisation == JM_WEIGHTED_SUM
                         ? weight + search.weights_[k]
                         : std::max(weight, search.weights_[k]);
        }
        return search.solver_view_.cost_scale() * weight;
    }

    static jm_status divide(void* host, std::uint32_t slot, std::uint32_t part, std::uint32_t count,
                            std::uint64_t seed, std::uint32_t* divided) {
        *divided = 0;
        return Search::shielded(host, [&](Search& search) {
            if (part >= count) {
                search.error_.fault("it asked for a part past the last");
            }
            *divided = search.context_.divide(search.filled(slot), part, count, seed);
            return JM_OK;
        });
    }

    static jm_status combine(void* host, std::uint32_t first, std::uint32_t count,
                             std::uint32_t target, jm_outcome* outcome) {
        return Search::shielded(host, [&](Search& search) {
            if (count == 0 || target - first < count) {
                search.error_.fault("it combined no parts, or into one of the parts");
            }
            std::vector<const jm_solution*> parts;
            parts.reserve(std::min(count, Search::max_slots));
            for (std::uint32_t part = 0; part < count; ++part) {
                parts.push_back(search.filled(first + part).handle);
            }
            search.context_.combine(parts, search.slot(target));
            search.deliver(target, search.own_preference_, *outcome);
            return JM_OK;
        });
    }

    static std::uint32_t matrix(void* host, jm_text name, jm_matrix* result) {
        const jm_matrix* granted = static_cast<Search*>(host)->solver_view_.matrix(jm::view(name));
        *result = granted != nullptr ? *granted : jm_matrix{};
        return granted != nullptr;
    }

    static const jm_text* heuristic_names(void* host) {
        return static_cast<Search*>(host)->context_.instance().heuristic_names();
    }

    static jm_status encode(void* host, std::uint32_t slot, const std::int32_t** items,
                            std::uint64_t* length) {
        *items = nullptr;
        *length = 0;
        return Search::shielded(host, [&](Search& search) {
            const auto sequence = search.context_.encode(search.filled(slot));
            *items = sequence.data();
            *length = sequence.size();
            return JM_OK;
        });
    }

    // A sequence that the domain refuses is the solver's mistake, not the user's.
    static void decode_into(Search& search, std::span<const std::int32_t> items, Solution& target) {
        search.thread_.published.decoded.fetch_add(1, std::memory_order_relaxed);
        try {
            search.context_.decode(items, target);
        } catch (const BadInput& refusal) {
            search.error_.fault(std::string("it handed in no solution: ") + refusal.what());
        }
    }

    static jm_status decode(void* host, const std::int32_t* items, std::uint64_t length,
                            std::uint32_t slot, jm_outcome* outcome) {
        return Search::shielded(host, [&](Search& search) {
            decode_into(search, {items, length}, search.slot(slot));
            search.deliver(slot, search.own_preference_, *outcome);
            return JM_OK;
        });
    }

    static jm_status score(void* host, const std::int32_t* items, const std::uint64_t* offsets,
                           std::uint64_t count, std::uint32_t keep, double* objectives,
                           double* violations) {
        return Search::shielded(host, [&](Search& search) {
            if (!std::is_sorted(offsets, offsets + count + 1)) {
                search.error_.fault("it gave offsets that fall");
            }
            Solution& scored = *search.backup_;
            for (std::uint64_t i = 0; i < count; ++i) {
                decode_into(search, {items + offsets[i], items + offsets[i + 1]}, scored);
                if (search.several_) {
                    std::copy_n(scored.objectives.begin(), search.objective_count_,
                                objectives + i * search.objective_count_);
                } else {
                    objectives[i] = search.scalar(scored, search.own_preference_);
                }
                violations[i] = scored.violation;
                if (keep != 0) {
                    search.consider(scored);
                }
            }
            search.tick();
            return JM_OK;
        });
    }

    static constexpr jm_search_distance distance{sizeof(jm_search_distance),
                                                 between<&Search::distance_>};
    static constexpr jm_search_distance position_distance{sizeof(jm_search_distance),
                                                          between<&Search::position_distance_>};
    static constexpr jm_search_cost_scale scale{sizeof(jm_search_cost_scale), cost_scale};
    static constexpr jm_search_parts parts{sizeof(jm_search_parts), divide, combine};
    static constexpr jm_search_matrices matrices{sizeof(jm_search_matrices), matrix};
    static constexpr jm_search_heuristic_names names{sizeof(jm_search_heuristic_names),
                                                     heuristic_names};
    static constexpr jm_search_sequences sequences{sizeof(jm_search_sequences), encode, decode,
                                                   score};
};

const void* Search::find_table(std::string_view name) const {
    struct Guarded {
        std::string_view name;
        std::string_view feature;
        const void* table;
    };
    static constexpr Guarded guarded[]{
        {JM_TABLE_DISTANCE, JM_FEATURE_DISTANCE, &FeatureTables::distance},
        {JM_TABLE_POSITION_DISTANCE, JM_FEATURE_POSITION_DISTANCE,
         &FeatureTables::position_distance},
        {JM_TABLE_COST_SCALE, JM_FEATURE_COST_SCALE, &FeatureTables::scale},
        {JM_TABLE_PARTS, JM_FEATURE_PARTS, &FeatureTables::parts},
        {JM_TABLE_HEURISTIC_NAMES, JM_FEATURE_HEURISTIC_NAMES, &FeatureTables::names},
        {JM_TABLE_SEQUENCES, JM_FEATURE_SEQUENCES, &FeatureTables::sequences}};
    for (const Guarded& entry : guarded) {
        if (name == entry.name) {
            return solver_view_.granted(entry.feature) ? entry.table : nullptr;
        }
    }
    if (name == JM_TABLE_MATRICES) {
        return solver_view_.has_matrices() ? &FeatureTables::matrices : nullptr;
    }
    return find_cooperation_table(name);
}

}  // namespace journeyman
