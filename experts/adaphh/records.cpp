#include "adaphh/records.hpp"

#include <cmath>

namespace adaphh {
namespace {

HeuristicClass classify(const CallStatistics& total) {
    if (total.gain == 0) {
        return HeuristicClass::other;
    }
    if (total.loss == 0) {
        return HeuristicClass::improver;
    }
    return total.gain >= total.loss ? HeuristicClass::mostly_improving
                                    : HeuristicClass::mostly_worsening;
}

}  // namespace

void observe(Records& records, int heuristic, const CallResult& result, BudgetState now) {
    Record& record = records[heuristic];
    record.total.add(result);
    record.phase.add(result);
    record.speed =
        static_cast<double>(record.total.calls) * now.rate / now.seconds(record.total.time);
    double fastest = 0;
    for (const Record& other : records) {
        fastest = std::max(fastest, other.speed);
    }
    record.slowness = std::floor(fastest / record.speed);
}

void close_phase(Records& records) {
    for (Record& record : records) {
        record.kind = classify(record.total);
        record.phase = {};
    }
}

}  // namespace adaphh
