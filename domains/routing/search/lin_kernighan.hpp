#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "routing/search/k_opt_move.hpp"

namespace routing {

// A search for chains of exchanged arcs, within and between routes, after Lin and Kernighan (1973).
// It cuts an arc, joins one loose end to a near customer, cuts an arc there, and so on while the
// length saved covers the length added. Any way to close the chain that gives routes is a move.
// Among clusters, some chains exchange only the long arcs between them.
class LinKernighan {
public:
    explicit LinKernighan(Workspace& workspace) : workspace_(workspace), move_(workspace) {}

    struct Reach {
        int cuts;     // From 2 to k_opt::max_cuts.
        double skip;  // The probability of overlooking a neighbour.
    };

    // Makes the first move that the evaluator admits, starting at the arc before or after the
    // customer.
    bool apply(Solution& solution, int customer, bool after, const CostEvaluator& evaluator,
               Reach reach);

    // The nodes at the arcs that the latest move cut.
    std::span<const int> touched() const { return std::span(nodes_).first(2 * cut_count_); }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    using Cut = k_opt::Cut;

    bool extend(int count, int end, double gain);
    bool join_near(int count, int end, double gain);
    bool join_across_gap(int count, int end, double gain);
    int end_of_visit(int customer, bool after) const;
    bool join(int count, int end, Cut cut, bool after, double gain);
    bool close(int count, int end);
    double enter(int count, Cut cut);
    double span(int from, int to) const;
    bool is_free(int end) const;

    Workspace& workspace_;
    Splice move_;
    std::uint64_t work_ = 0;

    Solution* solution_ = nullptr;
    const Index* index_ = nullptr;
    CostEvaluator evaluator_;
    double length_per_cost_ = 1 / workspace_.instance().distance_cost();
    Reach reach_{};
    double long_arc_ = 0;  // If positive, the chain cuts only such arcs, and those at the depot.
    int joins_left_ = 0;
    int first_end_ = 0;
    int cut_count_ = 0;
    std::array<Cut, k_opt::max_cuts> cuts_{};
    k_opt::Partners partners_{};
    std::array<int, 2 * k_opt::max_cuts> nodes_{};  // At each loose end.
};

}  // namespace routing
