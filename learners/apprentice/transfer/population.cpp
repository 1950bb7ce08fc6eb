#include "apprentice/transfer/population.hpp"

#include <algorithm>

#include "apprentice/transfer/feature_extractor.hpp"

namespace apprentice::transfer {
namespace {

constexpr int tournament_size = 3;
// Two members are alike within this share of the mean distance between members.
constexpr double crowding_radius = 0.2;

auto rank_of_member(const Population::Member& member) { return rank_of(member.outcome); }

bool same_cost(const jm::Outcome& a, const jm::Outcome& b) {
    return std::abs(a.objective - b.objective) <= FeatureExtractor::tolerance(a.objective);
}

}  // namespace

Population::Population(jm::Search& search, jm::Random& random, jm::Slot first_slot)
    : search_(search), random_(random), next_slot_(first_slot) {}

double Population::spread() const {
    double sum = 0;
    double least = jm::infinity;
    for (const Member& member : members_) {
        sum += member.outcome.objective;
        least = std::min(least, member.outcome.objective);
    }
    return members_.empty() ? 0 : std::max(sum / static_cast<double>(size()) - least, 0.0);
}

void Population::add(jm::Slot slot) {
    if (free_slots_.empty()) {
        free_slots_.push_back(next_slot_++);
        search_.reserve(next_slot_);
    }
    members_.push_back({free_slots_.back(), search_.inspect(slot)});
    free_slots_.pop_back();
    search_.swap(slot, members_.back().slot);
}

void Population::take_next(jm::Slot slot) {
    search_.swap(slot, members_.front().slot);
    remove(0);
}

void Population::clear() {
    while (!members_.empty()) {
        remove(size() - 1);
    }
}

void Population::remove(std::size_t place) {
    free_slots_.push_back(members_[place].slot);
    members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(place));
}

void Population::cull(std::size_t wanted) {
    if (size() <= wanted) {
        return;
    }
    if (const std::optional<std::size_t> twin = twin_of_the_last()) {
        remove(rank_of_member(members_.back()) < rank_of_member(members_[*twin]) ? *twin
                                                                                 : size() - 1);
    }
    while (size() > wanted) {
        remove(std::ranges::max_element(members_, {}, rank_of_member) - members_.begin());
    }
}

std::optional<std::size_t> Population::twin_of_the_last() {
    const Member& last = members_.back();
    std::size_t nearest = 0;
    double least = jm::infinity;
    double sum = 0;
    for (std::size_t place = 0; place + 1 < size(); ++place) {
        const double apart = distance_ ? distance_(last.slot, members_[place].slot)
                             : same_cost(last.outcome, members_[place].outcome) ? 0
                                                                                : 1;
        sum += apart;
        if (apart < least) {
            least = apart;
            nearest = place;
        }
    }
    return least * static_cast<double>(size() - 1) <= crowding_radius * sum ? std::optional(nearest)
                                                                            : std::nullopt;
}

Population::Member& Population::choose(Mate mate, jm::Slot partner) {
    const auto unfitness = [&](const Member& member) {
        if (mate == Mate::best) {
            return rank_of_member(member);
        }
        // A copy of the partner has nothing to give.
        const double apart = distance_(partner, member.slot);
        return std::pair(apart > 0 ? 0.0 : 1.0, apart);
    };
    Member* winner = &members_[random_.below(size())];
    if (size() > 1 && (mate == Mate::best || (mate == Mate::near && distance_))) {
        auto least = unfitness(*winner);
        for (int drawn = 1; drawn < tournament_size; ++drawn) {
            Member& rival = members_[random_.below(size())];
            if (const auto value = unfitness(rival); value < least) {
                least = value;
                winner = &rival;
            }
        }
    }
    return *winner;
}

bool Population::resembles_mate(jm::Slot child, const jm::Outcome& outcome, jm::Slot parent,
                                const Member& mate) {
    return same_cost(outcome, mate.outcome) ||
           (distance_ && distance_(child, mate.slot) < distance_(child, parent));
}

}  // namespace apprentice::transfer
