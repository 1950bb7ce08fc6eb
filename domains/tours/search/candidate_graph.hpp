#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "tours/search/edge_pool.hpp"
#include "tours/search/potentials.hpp"

namespace tour {

struct Candidate {
    double cost;
    int node;
};

// Turns a preference into one cost per edge and a short list of cheap edges per node. The costs
// steer a search, and `score` judges it: the two differ under a Tchebycheff preference, which is
// no sum over edges. Costs include the nodes' potentials, which cancel in any exchange.
class CandidateGraph {
public:
    CandidateGraph(const Problem& problem, const EdgePool& pool, jm::Host host);

    // The preference, null for equal weights, must outlive its use. `lengths` are those of the
    // tour to be steered, if there is one. Returns whether the costs have changed.
    bool set_preference(const jm_preference* preference, const Lengths* lengths);
    bool update_weights(const Lengths& lengths) { return set_preference(&preference_, &lengths); }

    bool linear() const { return preference_.scalarisation == JM_WEIGHTED_SUM; }
    std::uint64_t fingerprint() const;
    double score(const Lengths& lengths) const;

    [[gnu::always_inline]] double cost(int from, int to) const {
        const double length =
            objectives_ == 1
                ? weights_[0] * (problem_.length(0, from, to) + pool_.potentials().of(from, to))
                : problem_.weighted(weights_, from, to);
        return length + potential(from, to);
    }
    double cost(int node, int other, Side side) const {
        return side == Side::outgoing ? cost(node, other) : cost(other, node);
    }
    double cost(const double* lengths) const {
        return std::inner_product(lengths, lengths + objectives_, weights_.begin(), 0.0);
    }
    double mean_cost(const Lengths& lengths) const;

    // Cheapest first. A list is made when it is first asked for under the present costs.
    std::span<const Candidate> candidates(int node, Side side = Side::outgoing) {
        const std::size_t list = pool_.list(node, side);
        if (made_in_[list] != revision_) {
            select(list);
        }
        return {&candidates_[list * width_], width_};
    }

    // The same for the next clusters. All cost more than the last of the near candidates.
    std::span<const Candidate> far_candidates(int node, Side side = Side::outgoing) {
        const std::size_t list = pool_.list(node, side);
        if (far_lists_[list].made_in != revision_) {
            select_far(node, side);
        }
        return far_lists_[list].candidates;
    }

    std::uint64_t work() const { return work_; }

private:
    struct FarList {
        std::uint64_t made_in = 0;
        std::vector<Candidate> candidates;
    };

    double potential(int from, int to) const {
        return unit_ * (static_cast<double>(potentials_[from]) + potentials_[to]);
    }
    void choose_potentials();
    std::vector<Edge> candidate_edges();
    Lengths tchebycheff_weights(const Lengths& lengths) const;
    bool close_to_present(const Lengths& weights) const;
    void select(std::size_t list);
    void select_far(int node, Side side);

    const Problem& problem_;
    const EdgePool& pool_;
    jm::Host host_;
    std::size_t objectives_;
    std::size_t width_;
    jm_preference preference_{};
    Lengths equal_weights_{};
    Lengths weights_{};
    double unit_ = 0;  // The cost of a short edge.
    std::int64_t calls_before_potentials_;
    std::vector<float> no_potentials_;
    const float* potentials_;                                                 // In that unit.
    std::unordered_map<std::uint64_t, std::vector<float>> known_potentials_;  // By rounded weights.
    std::uint64_t work_ = 0;
    std::uint64_t revision_ = 1;
    std::vector<std::uint64_t> made_in_;
    std::vector<Candidate> candidates_;
    std::vector<FarList> far_lists_;
};

}  // namespace tour
