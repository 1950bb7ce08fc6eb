#include "java/verdict_inference.hpp"

#include <algorithm>

namespace java {

void VerdictInference::reserve(std::size_t slots) { slots_.resize(std::max(slots, slots_.size())); }

void VerdictInference::construct(jm::Slot target) { slots_[target] = {++solutions_}; }

VerdictInference::Report VerdictInference::apply(jm::Slot source, jm::Slot mate, jm::Slot target) {
    const Content from = slots_[source];
    Report report;
    if (is_candidate(source) || is_candidate(mate)) {
        if (!can_go_back() || (is_candidate(source) && keeps_start(target))) {
            report = close(true, from.solution);
        }
    } else if (open_) {
        const bool kept = stored_ != 0 && from.solution != start_;
        report = close(kept, kept ? stored_ : start_);
    }
    if (!open_) {
        if (current_ != 0 && from.solution != current_) {
            report.jump = from.chain == 0 ? Report::restarts : Report::switches;
        }
        open_ = true;
        ++chain_;
        start_ = from.solution;
        source_ = source;
        in_place_ = source == target;
        backups_[0] = in_place_ ? from.copied_from : source;
        backups_[1] = in_place_ ? from.copied_to : no_slot;
        stored_ = 0;
    }
    slots_[target] = {++solutions_, chain_};
    return report;
}

VerdictInference::Report VerdictInference::copy(jm::Slot source, jm::Slot target) {
    Report report;
    if (source == target) {
        return report;
    }
    if (is_candidate(source)) {
        stored_ = slots_[source].solution;
        if (keeps_start(target)) {
            report = close(true, stored_);
        }
    }
    slots_[source].copied_to = target;
    slots_[target] = {slots_[source].solution, slots_[source].chain, source};
    return report;
}

// Whether the slot is one that the hyper-heuristic would go back to. Others may hold the start by
// chance, as its best solution or as what an earlier chain left.
bool VerdictInference::keeps_start(jm::Slot slot) const {
    return holds_start(slot) &&
           (slot == backups_[0] || (in_place_ && slots_[slot].copied_from == source_));
}

VerdictInference::Report VerdictInference::close(bool accepted, std::uint64_t current) {
    open_ = false;
    current_ = current;
    return {accepted ? Report::accepted : Report::rejected};
}

}  // namespace java
