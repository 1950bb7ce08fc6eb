// A solver's view of one search. abi/solver.h gives each function's contract. Any function here may
// throw jm::Halt, as `apply` does once the budget is spent; let it pass.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "journeyman/abi/solver_tables.h"
#include "journeyman/base.hpp"

namespace jm {

using Slot = std::uint32_t;

class Brief {
public:
    explicit Brief(const jm_brief& brief) : brief_(&brief) {}

    std::size_t objective_count() const { return brief_->objective_count; }
    Span<const jm_heuristic> heuristics() const {
        return {brief_->heuristics, brief_->heuristic_count};
    }
    // The numbers of the heuristics of that kind. Kinds of a later version count as mutations.
    std::vector<std::uint32_t> of_kind(std::uint32_t kind) const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t heuristic = 0; heuristic < heuristics().size(); ++heuristic) {
            const std::uint32_t own = heuristics()[heuristic].kind;
            if (own == kind || (own > JM_EXPLORATION && kind == JM_MUTATION)) {
                found.push_back(heuristic);
            }
        }
        return found;
    }
    std::string_view signature() const { return view(brief_->signature); }
    bool granted(std::string_view feature) const {
        const std::vector<std::string> grants = split(view(brief_->grants));
        return std::find(grants.begin(), grants.end(), feature) != grants.end();
    }

private:
    const jm_brief* brief_;
};

// A call with HyFlex's default parameters, no cutoff, and feasibility first.
struct Call : jm_call {
    Call(std::size_t chosen, Slot from, Slot to)
        : jm_call{sizeof(jm_call),
                  static_cast<std::uint32_t>(chosen),
                  from,
                  to,
                  from,
                  0,
                  0,
                  0.2,
                  0.2,
                  infinity,
                  infinity,
                  nullptr} {}
};

struct Outcome : jm_outcome {
    Outcome() : jm_outcome{sizeof(jm_outcome), 0, 0, 0, 0, 0, 0, nullptr} {}
    bool feasible() const { return violation == 0; }
};

class Search {
public:
    explicit Search(const jm_search& search) : search_(&search) {}

    Brief brief() const { return Brief(*search_->brief); }
    Span<const jm_heuristic> heuristics() const { return brief().heuristics(); }
    std::uint64_t seed() const { return search_->seed; }

    bool done() const { return search_->clock->done != 0; }
    // As done(), but it first reads the time, which otherwise only calls do.
    bool expired() { return search_->expired(host()) != 0; }
    std::uint64_t steps() const { return search_->clock->steps; }
    double elapsed() const { return search_->clock->elapsed; }
    double progress() const { return search_->clock->progress; }
    double patience() const { return search_->clock->patience; }
    // The whole budget in the units of elapsed(). Under a step budget it is an estimate, which is
    // infinite before the first step.
    double budget() const {
        if (search_->clock->seconds > 0) {
            return search_->clock->seconds;
        }
        return progress() > 0 ? elapsed() / progress() : infinity;
    }

    void reserve(std::uint32_t slots) { check(search_->reserve(host(), slots)); }
    Outcome construct(Slot slot, const jm_preference* preference = nullptr) {
        Outcome outcome;
        check(search_->construct(host(), slot, preference, &outcome));
        return outcome;
    }
    Outcome apply(const Call& call) {
        Outcome outcome;
        check(search_->apply(host(), &call, &outcome));
        return outcome;
    }
    void judge(bool accepted) { search_->judge(host(), accepted ? JM_ACCEPTED : JM_REJECTED); }

    void copy(Slot from, Slot to) { check(search_->copy(host(), from, to)); }
    void swap(Slot a, Slot b) {  // NOLINT(bugprone-exception-escape)
        check(search_->swap(host(), a, b));
    }
    bool equal(Slot a, Slot b) {
        std::uint32_t same = 0;
        check(search_->equal(host(), a, b, &same));
        return same != 0;
    }
    Outcome inspect(Slot slot, const jm_preference* preference = nullptr) {
        Outcome outcome;
        check(search_->inspect(host(), slot, preference, &outcome));
        return outcome;
    }

    void note(std::string_view name, double value) { search_->note(host(), text(name), value); }
    void jump(std::string_view name, double cost) { search_->jump(host(), text(name), cost); }

    // For the views of search_tables.hpp.
    void* host() const { return search_->host; }
    const void* table(std::string_view name) const { return search_->table(host(), text(name)); }

private:
    const jm_search* search_;
};

}  // namespace jm
