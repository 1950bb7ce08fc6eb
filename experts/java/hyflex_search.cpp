#include "java/hyflex_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "strategy/nominal_time.hpp"

namespace java {
namespace {

// A budget of steps is shown as that many seconds, of which each call takes an equal share.
using strategy::nominal_budget;

// Its milliseconds fit an int.
constexpr double longest_seconds = 1e6;
constexpr std::int64_t nanoseconds_per_millisecond = 1'000'000;

}  // namespace

std::vector<OfferedHeuristic> offer_heuristics(const jm::Brief& brief) {
    std::vector<OfferedHeuristic> offered;
    offered.reserve(brief.heuristics().size() + JM_CROSSOVER);
    for (std::uint32_t number = 0; jm_heuristic heuristic : brief.heuristics()) {
        if (heuristic.kind > JM_CROSSOVER) {
            heuristic.kind = heuristic.kind == JM_REDUCTION ? JM_RUIN_RECREATE : JM_MUTATION;
        }
        offered.push_back({number++, heuristic});
    }
    if (offered.empty()) {
        throw jm::BadInput("the domain has no heuristics to choose among");
    }
    const auto kind_of = [](const OfferedHeuristic& one) { return one.description.kind; };
    OfferedHeuristic substitute = std::ranges::min(offered, {}, kind_of);
    for (std::uint32_t kind = JM_MUTATION; kind <= JM_CROSSOVER; ++kind) {
        if (std::ranges::count(offered, kind, kind_of) == 0) {
            substitute.description.kind = kind;
            offered.push_back(substitute);
        }
    }
    return offered;
}

HyflexSearch::HyflexSearch(jm::Search& search, const std::vector<OfferedHeuristic>& heuristics)
    : search_(search), heuristics_(heuristics), durations_(heuristics.size()) {
    // Before the first step, only a budget in time is known.
    timed_ = std::isfinite(search.budget()) && search.budget() > 0;
    limit_ = std::llround(
        std::ceil(1000 * (timed_ ? std::min(search.budget(), longest_seconds) : nominal_budget)));
}

void HyflexSearch::reserve(int slots) {
    search_.reserve(slot_of(slots));
    verdicts_.reserve(slots);
}

double HyflexSearch::construct(int slot) {
    verdicts_.construct(slot);
    return search_.construct(slot_of(slot)).cost;
}

double HyflexSearch::apply(int heuristic, int source, int mate, int target, double intensity,
                           double depth) {
    tell(verdicts_.apply(source, mate, target), source);
    const OfferedHeuristic& offered = heuristics_[heuristic];
    jm::Call call(offered.heuristic, slot_of(source), slot_of(target));
    call.mate = slot_of(mate);
    call.intensity = intensity;
    call.depth = depth;
    if (offered.description.kind == JM_LOCAL_SEARCH &&
        std::cmp_not_equal(offered.heuristic, heuristic)) {
        call.cutoff = search_.inspect(call.source).cost;
    }
    const double progress = search_.progress();
    const jm::Outcome outcome = search_.apply(call);
    durations_[heuristic] +=
        timed_ ? outcome.duration : (search_.progress() - progress) * nominal_budget;
    return outcome.cost;
}

void HyflexSearch::copy(int source, int target) {
    tell(verdicts_.copy(source, target), source);
    search_.copy(slot_of(source), slot_of(target));
}

bool HyflexSearch::equal(int first, int second) {
    return search_.equal(slot_of(first), slot_of(second));
}

std::int64_t HyflexSearch::identify(int slot) {
    const double cost = search_.inspect(slot_of(slot)).cost;
    for (jm::Slot other = 0; other < remembered; ++other) {
        const Identity& identity = identities_[other];
        if (identity.number != 0 && identity.cost == cost && search_.equal(other, slot_of(slot))) {
            return identity.number;
        }
    }
    const auto oldest = static_cast<jm::Slot>(identified_ % remembered);
    search_.copy(slot_of(slot), oldest);
    identities_[oldest] = {++identified_, cost};
    return identified_;
}

int HyflexSearch::milliseconds(int heuristic) const {
    return static_cast<int>(1000 * std::min(durations_[heuristic], longest_seconds));
}

double HyflexSearch::seconds() const {
    return timed_ ? search_.elapsed() : search_.progress() * nominal_budget;
}

// The search may also end at a target or an interrupt. From then on the limit has passed, and time
// goes on by itself, whatever the hyper-heuristic waits for.
std::int64_t HyflexSearch::nanoseconds() {
    if (!started_) {
        return 0;
    }
    const bool over = search_.expired();
    if (origin_ < 0) {
        origin_ = seconds();
    } else if (over) {
        return (limit_ + late_readings_++) * nanoseconds_per_millisecond;
    }
    return static_cast<std::int64_t>((seconds() - origin_) * 1e9);
}

void HyflexSearch::tell(VerdictInference::Report report, int source) {
    using Report = VerdictInference::Report;
    if (report.verdict != Report::none) {
        search_.judge(report.verdict == Report::accepted);
    }
    if (report.jump != Report::stays) {
        search_.jump(report.jump == Report::restarts ? "restart" : "switch",
                     search_.inspect(slot_of(source)).cost);
    }
}

}  // namespace java
