#pragma once

#include "apprentice/transfer/chain.hpp"

namespace apprentice::transfer {

// The meetings of a search's threads, which all hold the same ones. Where the policy wants a
// population, each thread is an island, and best members migrate. Otherwise all go on from the best
// solution, each in a part of it if the domain can divide one.
class Cooperation {
public:
    Cooperation(jm::Search& search, Policy& policy, MetropolisChain& chain, Population& population);

    // The progress of the next meeting; infinite if there is none.
    double next() const { return next_; }
    bool divided() const { return divided_; }

    // `members` is the population that the policy wants, over all threads.
    void meet(double members, bool reducing);

private:
    // Unless the rival is as good.
    void adopt_best(const std::optional<jm::Outcome>& rival);
    void migrate();

    jm::Search& search_;
    Policy& policy_;
    MetropolisChain& chain_;
    Population& population_;
    const jm::Team team_{search_};
    const jm::Parts parts_{search_};
    double next_;
    double last_ = 0;
    std::uint64_t decisions_ = 0;  // At the last meeting.
    std::uint64_t meetings_ = 0;
    bool divided_ = false;
};

}  // namespace apprentice::transfer
