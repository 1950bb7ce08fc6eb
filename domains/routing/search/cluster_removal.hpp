#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "routing/search/route_replacement.hpp"

namespace routing {

// Ruin and recreate on whole visits to clusters (after Ropke and Pisinger 2006). A visit is a
// string between two long arcs, and saves them only once its last customer has gone. So a few
// visits leave their routes, and each returns as a string, split among routes where no one has room
// for it all.
class ClusterRemoval {
public:
    explicit ClusterRemoval(Workspace& workspace)
        : workspace_(workspace), instance_(workspace.instance()), replacement_(workspace) {}

    // Draws whether a ruin around this customer is to be of clusters. It never is without any.
    bool chosen_for(const Solution& solution, int seed);
    // For a seed that it was chosen for. Returns whether the solution changed.
    bool apply(Solution& solution, int seed, const CostEvaluator& evaluator);

    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    // The customers from the position `begin` up to before `end`.
    struct String {
        int slot;
        int begin;
        int end;
    };
    // One of the routes that may change.
    struct Candidate {
        int slot;
        SharedRoute route;
    };
    // Of a string's first `count` customers.
    struct Insertion {
        double score = jm::infinity;
        int candidate = nowhere;
        int position = 0;
        int count = 0;
        bool reversed = false;
    };

    void choose_routes(int seed);
    void choose_strings(int seed);
    int related_customer(int customer);
    void add_string(int customer);
    void remove_strings();
    bool insert(std::span<int> string);
    Insertion cheapest_position(int candidate, std::span<const int> string);
    void choose_count(Insertion& insertion, std::span<const int> string);
    void rebuild(Candidate& candidate);
    double score_of(double cost, std::ptrdiff_t count) const;
    double cost_of(std::span<const int> string) const;

    Workspace& workspace_;
    const Instance& instance_;
    RouteReplacement replacement_;
    std::uint64_t work_ = 0;
    double crossing_rate_ = 0;  // A moving average over the seeds.

    const Solution* solution_ = nullptr;
    const Index* index_ = nullptr;
    CostEvaluator evaluator_;
    double long_arc_ = 0;
    double cost_ = 0;  // Of the changes so far, and of the arcs inside the strings still out.
    std::vector<Candidate> candidates_;
    std::vector<String> strings_;
    std::vector<int> removed_;
    std::vector<int> customers_;
};

}  // namespace routing
