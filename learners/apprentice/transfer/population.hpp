#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "apprentice/transfer/action_space.hpp"
#include "journeyman/random.hpp"
#include "journeyman/search_tables.hpp"

namespace apprentice::transfer {

// Less is better.
inline std::pair<double, double> rank_of(const jm::Outcome& outcome) {
    return {outcome.violation, outcome.objective};
}

// The members that wait for their turn, in its order. The one that is being searched is not among
// them.
class Population {
public:
    struct Member {
        jm::Slot slot;
        jm::Outcome outcome;
    };

    Population(jm::Search& search, jm::Random& random, jm::Slot first_slot);

    std::size_t size() const { return members_.size(); }
    // The mean cost above the least.
    double spread() const;

    // Takes the solution out of that slot, and makes it the last in turn.
    void add(jm::Slot slot);
    // Moves the first in turn into that slot.
    void take_next(jm::Slot slot);
    void clear();

    // Removes members until so many are left: first the worse of the last member and one very like
    // it, then the worst.
    void cull(std::size_t wanted);

    // By a tournament. `partner` is the slot of the other parent.
    Member& choose(Mate mate, jm::Slot partner);
    // Deterministic crowding: a child competes with the parent that it is more like.
    bool resembles_mate(jm::Slot child, const jm::Outcome& outcome, jm::Slot parent,
                        const Member& mate);

private:
    std::optional<std::size_t> twin_of_the_last();
    void remove(std::size_t place);

    jm::Search& search_;
    jm::Random& random_;
    jm::Distance distance_{search_};
    std::vector<Member> members_;
    std::vector<jm::Slot> free_slots_;
    jm::Slot next_slot_;
};

}  // namespace apprentice::transfer
