#include "apprentice/transfer/training/variation.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "apprentice/transfer/searcher.hpp"
#include "journeyman/abi/domain_tables.h"

namespace apprentice::transfer {
namespace {

constexpr double chance_of_each_change = 0.12;
constexpr double chance_of_hiding = 0.5;
constexpr int most_idle_calls = 8;

// Stands between the searcher and the host. The functions that it does not replace need the host's
// own pointer, so those that it does find it by their thread.
struct Proxy {
    static Proxy*& active() {
        static thread_local Proxy* proxy = nullptr;
        return proxy;
    }

    jm_status kept(jm_status status, const jm_outcome& outcome) {
        if (status == JM_OK) {
            std::tie(best.violation, best.objective) =
                std::min(std::pair(best.violation, best.objective),
                         std::pair(outcome.violation, outcome.objective));
            best.constrained = best.constrained || outcome.violation > 0;
        }
        return status;
    }

    static jm_status construct(void* host, std::uint32_t slot, const jm_preference* preference,
                               jm_outcome* outcome) {
        Proxy& proxy = *active();
        return proxy.kept(proxy.search.construct(host, slot, preference, outcome), *outcome);
    }

    static jm_status apply(void* host, const jm_call* asked, jm_outcome* outcome) {
        Proxy& proxy = *active();
        const ShownHeuristic& shown = proxy.variation.heuristics[asked->heuristic];
        jm_call call = *asked;
        call.heuristic = shown.number;
        if (shown.useless || shown.idle_calls > 0) {
            call.cutoff = -jm::infinity;
            for (int made = 0; made < shown.idle_calls; ++made) {
                const jm_status status = proxy.search.apply(host, &call, outcome);
                if (status != JM_OK || proxy.search.clock->done != 0) {
                    return status;
                }
            }
            call.cutoff = shown.useless ? call.cutoff : asked->cutoff;
        }
        const jm_status status = proxy.search.apply(host, &call, outcome);
        outcome->abandoned = shown.useless ? 0 : outcome->abandoned;
        return proxy.kept(status, *outcome);
    }

    static const void* table(void* host, jm_text name) {
        const Proxy& proxy = *active();
        const bool hidden =
            (proxy.variation.hides_distance && jm::view(name) == JM_TABLE_DISTANCE) ||
            (proxy.variation.hides_cost_scale && jm::view(name) == JM_TABLE_COST_SCALE);
        return hidden ? nullptr : proxy.search.table(host, name);
    }

    const jm_search& search;
    const Variation& variation;
    Result best{};
};

}  // namespace

Variation draw_variation(const jm_brief& brief, std::uint64_t seed) {
    jm::Random random(seed);
    const auto happens = [&](double chance) { return seed != 0 && random.chance(chance); };
    Variation variation{{}, happens(chance_of_hiding), happens(chance_of_hiding)};
    std::vector<std::uint32_t> kinds_seen;
    for (std::uint32_t number = 0; number < brief.heuristic_count; ++number) {
        const std::uint32_t kind = brief.heuristics[number].kind;
        // A kind may be lost, but not the last heuristic that makes a move.
        const bool spare = std::ranges::any_of(kinds_seen, [&](std::uint32_t seen) {
            return seen == JM_MUTATION || seen == JM_RUIN_RECREATE;
        });
        if (spare && happens(2 * chance_of_each_change)) {
            continue;
        }
        kinds_seen.push_back(kind);
        variation.heuristics.push_back(
            {number, happens(chance_of_each_change) ? random.between(1, most_idle_calls) : 0});
        if (happens(chance_of_each_change)) {
            variation.heuristics.push_back({number});
        }
        if (kind != JM_REDUCTION && happens(chance_of_each_change)) {
            variation.heuristics.push_back({.number = number, .useless = true});
        }
    }
    return variation;
}

Result search_varied(const Weights& weights, const jm_search& search, const Variation& variation) {
    std::vector<jm_heuristic> heuristics(variation.heuristics.size());
    std::ranges::transform(
        variation.heuristics, heuristics.begin(),
        [&](const ShownHeuristic& shown) { return search.brief->heuristics[shown.number]; });
    jm_brief brief = *search.brief;
    if (!std::ranges::equal(variation.heuristics,
                            std::views::iota(std::uint64_t{0}, brief.heuristic_count), {},
                            &ShownHeuristic::number)) {
        brief.signature = {};  // Priors go by a heuristic's number.
    }
    brief.heuristics = heuristics.data();
    brief.heuristic_count = heuristics.size();
    jm_search shown = search;
    shown.brief = &brief;
    shown.construct = Proxy::construct;
    shown.apply = Proxy::apply;
    shown.table = Proxy::table;

    Proxy proxy{search, variation};
    Proxy::active() = &proxy;
    jm::Search view(shown);
    proxy.best.moments = search_with(weights, view);
    return proxy.best;
}

}  // namespace apprentice::transfer
