#pragma once

#include <vector>

#include "tours/search/workspace.hpp"

namespace tour {

struct Reach {
    int breadth;  // Candidates tried for each added edge.
    int links;    // Exchanges in a chain. With one, this is plain 2-opt, Or-opt and 3-opt.
};

// Local search in the manner of Lin and Kernighan (1973). A chain's link is the most promising
// exchange of three edges; on a directed problem, only those that reverse no segment.
class LinKernighan {
public:
    explicit LinKernighan(Workspace& space) : space_(space) {}

    // Improves the current tour until no node is active, or time is up. Reaching `known`, the score
    // of a local optimum, ends it too: most kicks are simply undone, and checking that is costly.
    void descend(Reach reach, double known = jm::infinity);

private:
    bool improve(int first, int second);
    bool find_link(int first, int second, double gain);
    bool find_third_edge(double gain, bool closable);
    bool try_third_edge(int from, int to, double gain);
    bool closes(double gain);
    bool added_by_chain(int a, int b) const;

    // The cost of the edge between an end of even index and one of odd index.
    double cost(int even, int odd) const {
        return forward_ ? space_.graph.cost(even, odd) : space_.graph.cost(odd, even);
    }
    std::span<const Candidate> candidates(int odd) const {
        return space_.graph.candidates(odd, forward_ ? Side::incoming : Side::outgoing);
    }
    // Tries the edges from an end of odd index that `gain` can pay for, until `attempt` succeeds.
    template <class Attempt>
    bool try_candidates(int odd, double gain, Attempt attempt);
    bool joined(int even, int odd) const {
        return space_.array.step(odd, !forward_) == even ||
               (!space_.problem.directed() && space_.array.step(odd, forward_) == even);
    }

    Workspace& space_;
    Reach reach_{};
    double slack_ = 0;  // How far below zero a gain may fall and still be followed.
    double score_ = 0;  // To be beaten.
    bool forward_ = true;
    KOptMove trial_;
    KOptMove promising_;
    double promising_gain_ = 0;
    std::vector<int> chain_;  // The ends of the links made.
};

}  // namespace tour
