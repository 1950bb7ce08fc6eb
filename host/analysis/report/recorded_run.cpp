#include "report/recorded_run.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "journeyman/base.hpp"
#include "report/numbers.hpp"
#include "store/recorded_queries.hpp"

namespace journeyman {
namespace {

constexpr std::int64_t most_steps_read = 100'000;

class MeansOverTime {
public:
    static constexpr std::size_t parts = 50;

    void add(double share, double value) {
        if (share >= 0 && std::isfinite(value)) {
            const auto part = static_cast<std::size_t>(std::min(share * parts, parts - 1.0));
            sums_[part] += value;
            ++counts_[part];
        }
    }

    Json means() const { return per(*this); }
    Json per(const MeansOverTime& whole) const {
        std::array<double, parts> ratios{};
        std::ranges::transform(sums_, whole.counts_, ratios.begin(), std::divides());
        return rounded(ratios, 4);
    }

private:
    std::array<double, parts> sums_{};
    std::array<double, parts> counts_{};
};

}  // namespace

Json recorded_run(Database& database, std::int64_t run) {
    Statement last = select_last_progress(database, run);
    const double end = last.next() ? last.real(0) : 1;
    Json json{{"end", end}, {"heuristics", Json::array()}};
    std::vector<std::int64_t> uses;
    for (Statement row = select_recorded_heuristics(database, run); row.next();) {
        json["heuristics"].push_back({{"name", row.text(0)}, {"kind", row.text(1)}});
        uses.push_back(row.integer(2));
    }
    std::vector<MeansOverTime> calls(uses.size());
    MeansOverTime all_calls;
    MeansOverTime intensity;
    MeansOverTime depth;
    MeansOverTime rise;
    struct Chain {
        std::int64_t number = -1;
        double share = 0;
        double before = 0;
        double accepted = 0;  // The cost after it, or NaN.
    } chain;
    for (Statement row = select_some_steps(database, run, most_steps_read); row.next();) {
        const double share = row.real(0) / end;
        if (row.integer(1) != chain.number) {
            if (chain.accepted > chain.before) {
                rise.add(chain.share, chain.accepted - chain.before);
            }
            chain = {row.integer(1), share, row.real(5)};
        }
        chain.accepted = row.integer(7) != 0 ? row.real(6) : NAN;
        if (const std::size_t heuristic = row.integer(2); heuristic < uses.size()) {
            calls[heuristic].add(share, 1);
            all_calls.add(share, 1);
            intensity.add(share, (uses[heuristic] & JM_USES_INTENSITY) != 0 ? row.real(3) : NAN);
            depth.add(share, (uses[heuristic] & JM_USES_DEPTH) != 0 ? row.real(4) : NAN);
        }
    }
    MeansOverTime temperature;
    for (Statement row = select_temperatures(database, run); row.next();) {
        temperature.add(row.real(0) / end, row.real(1));
    }
    for (std::size_t heuristic = 0; heuristic < calls.size(); ++heuristic) {
        json["heuristics"][heuristic]["shares"] = calls[heuristic].per(all_calls);
    }
    json["temperature"] = temperature.means();
    json["accepted_rise"] = rise.means();
    json["intensity"] = intensity.means();
    json["depth"] = depth.means();
    return json;
}

}  // namespace journeyman
