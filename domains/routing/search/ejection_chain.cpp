#include "routing/search/ejection_chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace routing {
namespace {

constexpr int shift_neighbours = 16;
constexpr int shifts_per_target = 8;
constexpr int extensions_per_route = 3;

}  // namespace

bool EjectionChain::apply(Solution& solution, int slot, const CostEvaluator& evaluator,
                          int extensions) {
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    evaluator_ = evaluator;
    // Low guesses favour short detours, and high ones small remainders. Either may be the way.
    onward_penalty_weight_ = evaluator.penalty_weight * std::pow(workspace_.random().uniform(), 2);
    ++search_;
    shifts_.resize(std::max<std::size_t>(shifts_.size(), solution.size()));
    chains_.assign(1, {.slot = slot, .usage = solution[slot].usage()});
    open_.assign(1, {0, 0});
    best_cost_ = evaluator.allowance;
    best_ = nowhere;
    while (extensions > 0 && !open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const int chain = open_.back().second;
        open_.pop_back();
        if ((chain == 0 || chains_[chain].cost < best_cost_) &&
            shifts_of(chains_[chain].slot).extended++ < extensions_per_route) {
            extend(chain);
            --extensions;
        }
    }
    return best_ != nowhere && make(solution, best_);
}

EjectionChain::Shifts& EjectionChain::shifts_of(int slot) {
    Shifts& shifts = shifts_[slot];
    if (std::exchange(shifts.search, search_) != search_) {
        shifts.extended = 0;
        list_shifts(slot, shifts.list);
    }
    return shifts;
}

void EjectionChain::list_shifts(int slot, std::vector<Shift>& list) {
    list.clear();
    for (const int customer : (*solution_)[slot].customers()) {
        const Visit& own = (*index_)[customer];
        const double saving = own.arc_in + own.arc_out - instance_.distance(own.previous, own.next);
        const auto first = std::ssize(list);
        const auto near = instance_.neighbours(customer);
        // Which neighbours are on other routes is hard to predict, so no branch picks them.
        std::array<int, shift_neighbours> others;
        std::size_t count = 0;
        for (const auto [other, distance] :
             near.first(std::min<std::size_t>(shift_neighbours, near.size()))) {
            const int target = (*index_)[other].slot;
            others[count] = other;
            count += static_cast<int>(target != slot) & static_cast<int>(target != nowhere);
        }
        for (const int other : std::span(others).first(count)) {
            const Visit& visit = (*index_)[other];
            const double before = instance_.distance_to(customer, visit.previous) +
                                  instance_.distance(customer, other) - visit.arc_in;
            const double after = instance_.distance_to(customer, other) +
                                 instance_.distance(customer, visit.next) - visit.arc_out;
            const Shift shift{customer,
                              visit.slot,
                              before < after ? visit.previous : other,
                              before < after ? other : visit.next,
                              saving,
                              std::min(before, after)};
            const auto known =
                std::ranges::find(list.begin() + first, list.end(), visit.slot, &Shift::target);
            if (known == list.end()) {
                list.push_back(shift);
            } else if (shift.detour < known->detour) {
                *known = shift;
            }
        }
    }
    std::ranges::sort(list, {}, [](const Shift& shift) {
        return std::tuple(shift.target, shift.detour - shift.saving, shift.customer);
    });
    work_ += 4 * (*solution_)[slot].size();
}

void EjectionChain::extend(int chain) {
    const Chain last = chains_[chain];
    const auto cheapest_to = [&](int from, int to) {
        const std::span<const Shift> shifts =
            std::ranges::equal_range(shifts_of(from).list, to, {}, &Shift::target);
        return shifts.first(std::min<std::size_t>(shifts.size(), shifts_per_target));
    };
    int target = nowhere;
    for (const Shift& first : shifts_of(last.slot).list) {
        if (std::exchange(target, first.target) == first.target || passes(chain, target)) {
            continue;
        }
        const std::span<const Shift> returns = cheapest_to(target, last.slot);
        for (const Shift& given : cheapest_to(last.slot, target)) {
            if (disturbs(last, given.customer)) {
                continue;
            }
            link(chain, given, nullptr);
            for (const Shift& taken : returns) {
                if (last.taken == nullptr || (taken.previous != last.taken->customer &&
                                              taken.next != last.taken->customer)) {
                    link(chain, given, &taken);
                }
            }
            work_ += 1 + returns.size() / 2;
        }
    }
}

// A customer whose position is beside one that leaves takes that one's place.
[[gnu::always_inline]] inline double EjectionChain::detour_instead(const Shift& shift,
                                                                   const Shift* leaving) const {
    if (leaving == nullptr ||
        (shift.previous != leaving->customer && shift.next != leaving->customer)) {
        return shift.detour;
    }
    const Visit& visit = (*index_)[leaving->customer];
    return instance_.distance_to(shift.customer, visit.previous) +
           instance_.distance(shift.customer, visit.next) -
           (visit.arc_in + visit.arc_out - leaving->saving);
}

// Adds a link, unless it leaves its first route with more violation than that had at the start.
inline void EjectionChain::link(int parent, const Shift& given, const Shift* taken) {
    const Chain& last = chains_[parent];
    const Route& source = (*solution_)[last.slot];
    const Route& target = (*solution_)[given.target];
    const int returned = taken != nullptr ? taken->customer : depot;
    const Load load = instance_.demand(given.customer) - instance_.demand(returned);
    if (last.usage.load - load > std::max(source.load(), source.type().capacity)) {
        return;
    }
    const double service = instance_.service(given.customer) - instance_.service(returned);
    const double here = (taken != nullptr ? detour_instead(*taken, &given) : 0) - given.saving;
    const double there = detour_instead(given, taken) - (taken != nullptr ? taken->saving : 0);
    const double left = source.type().violation(
        {last.usage.length + here, last.usage.load - load, last.usage.service - service});
    const double had = source.violation();
    const double cost = last.cost + source.type().distance_cost * here +
                        target.type().distance_cost * there +
                        evaluator_.penalty_weight * (left - had);
    if (left > had || cost >= best_cost_) {
        return;
    }
    const Usage usage{target.length() + there, target.load() + load,
                      target.usage().service + service};
    const double added = target.type().violation(usage) - target.violation();
    const int chain = static_cast<int>(chains_.size());
    chains_.push_back({parent, given.target, &given, taken, usage, cost});
    if (cost + evaluator_.penalty_weight * added < best_cost_) {
        best_cost_ = cost + evaluator_.penalty_weight * added;
        best_ = chain;
    }
    if (added > 0) {
        open_.emplace_back(cost + onward_penalty_weight_ * added, chain);
        std::ranges::push_heap(open_, std::greater());
    }
}

// Whether the last link has changed an arc at this customer, whose listed saving is then void.
bool EjectionChain::disturbs(const Chain& chain, int customer) const {
    if (chain.given != nullptr &&
        (customer == chain.given->previous || customer == chain.given->next)) {
        return true;
    }
    const Visit& visit = (*index_)[customer];
    return chain.taken != nullptr &&
           (chain.taken->customer == customer || chain.taken->customer == visit.previous ||
            chain.taken->customer == visit.next);
}

bool EjectionChain::passes(int chain, int slot) const {
    while (chain != nowhere && chains_[chain].slot != slot) {
        chain = chains_[chain].parent;
    }
    return chain != nowhere;
}

// Two customers may have been promised one position, and links ignore side constraints, so the
// editor decides.
bool EjectionChain::make(Solution& solution, int chain) {
    const auto for_each_shift = [&](auto act) {
        for (int at = chain; at != 0; at = chains_[at].parent) {
            act(*chains_[at].given);
            if (chains_[at].taken != nullptr) {
                act(*chains_[at].taken);
            }
        }
    };
    editor_.open(solution, evaluator_);
    for_each_shift([&](const Shift& shift) { editor_.remove({&shift.customer, 1}); });
    for_each_shift([&](const Shift& shift) { editor_.insert_on(shift.customer, shift.target); });
    return editor_.commit(solution);
}

}  // namespace routing
