#include "tours/search/candidate_graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "journeyman/preference.hpp"
#include "journeyman/random.hpp"

namespace tour {

CandidateGraph::CandidateGraph(const Problem& problem, const EdgePool& pool, jm::Host host)
    : problem_(problem),
      pool_(pool),
      host_(host),
      objectives_(problem.objectives()),
      width_(std::min(EdgePool::width, problem.size() - 1)),
      calls_before_potentials_(objectives_ > 1 ? 1000 : 0),
      no_potentials_(problem.size()),
      potentials_(no_potentials_.data()),
      made_in_(pool.lists()),
      candidates_(pool.lists() * width_ + 1),
      far_lists_(pool.lists()) {
    equal_weights_.fill(1 / static_cast<double>(objectives_));
}

bool CandidateGraph::set_preference(const jm_preference* preference, const Lengths* lengths) {
    preference_ = preference != nullptr ? *preference : jm::weighted_sum(equal_weights_.data());
    Lengths weights{};
    if (linear() || lengths == nullptr) {
        std::copy_n(preference_.weights, objectives_, weights.begin());
    } else {
        weights = tchebycheff_weights(*lengths);
        if (close_to_present(weights)) {
            return false;
        }
    }
    if (--calls_before_potentials_ != 0 && weights == weights_) {
        return false;
    }
    weights_ = weights;
    choose_potentials();
    ++revision_;
    return true;
}

// Similar weights share their potentials. A large problem has none, since it would run out of
// time before they pay, and for the same reason a front has none at first.
void CandidateGraph::choose_potentials() {
    constexpr std::size_t largest = 20000;
    constexpr double resolution = 64;
    const std::size_t rarity = objectives_ * objectives_;
    Lengths shares{};
    for (std::size_t k = 0; k < objectives_; ++k) {
        shares[k] = weights_[k] * pool_.short_edge(static_cast<int>(k));
    }
    unit_ = std::accumulate(shares.begin(), shares.end(), 0.0);
    potentials_ = no_potentials_.data();
    if (calls_before_potentials_ > 0 || problem_.directed() || problem_.size() * rarity > largest ||
        unit_ == 0) {
        return;
    }
    std::uint64_t key = 0;
    for (std::size_t k = 0; k < objectives_; ++k) {
        key = key << 8 | std::lround(std::sqrt(shares[k] / unit_) * resolution / rarity);
    }
    std::vector<float>& known = known_potentials_[key];
    if (known.empty()) {
        ++revision_;
        known = find_potentials(problem_.size(), candidate_edges(), host_, work_);
    }
    potentials_ = known.data();
}

std::vector<Edge> CandidateGraph::candidate_edges() {
    constexpr std::size_t per_node = 8;
    const auto nearest = [&](int node) {
        return candidates(node).first(std::min(per_node, width_));
    };
    std::vector<Edge> edges;
    for (int from = 0; from < problem_.size(); ++from) {
        for (const auto& [cost, to] : nearest(from)) {
            if (from < to || std::ranges::count(nearest(to), from, &Candidate::node) == 0) {
                edges.push_back({static_cast<float>(cost / unit_), from, to});
            }
        }
    }
    return edges;
}

// Fronts of tours resemble hyperbolas whose asymptotes are the lengths of the short edges. This is
// such a curve's normal, tilted away from the objectives that have room to grow.
Lengths CandidateGraph::tchebycheff_weights(const Lengths& lengths) const {
    const double largest = score(lengths);
    Lengths weights{};
    for (std::size_t k = 0; k < objectives_; ++k) {
        if (preference_.weights[k] > 0) {
            const double ideal = preference_.ideal != nullptr ? preference_.ideal[k] : 0;
            const double room = largest / preference_.weights[k] + ideal - lengths[k];
            const double floor = pool_.short_edge(static_cast<int>(k)) * problem_.size();
            const double height = std::max(lengths[k] - floor, floor / 10);
            const double tilt = height / (height + std::max(room, 0.0));
            weights[k] = tilt * tilt * tilt / height;
        }
    }
    return weights;
}

// New costs mean new candidate lists, which a slight turn does not repay.
bool CandidateGraph::close_to_present(const Lengths& weights) const {
    constexpr double tolerance = 0.15;
    for (std::size_t k = 0; k < objectives_; ++k) {
        if (std::abs(weights[k] - weights_[k]) > tolerance * weights_[k]) {
            return false;
        }
    }
    return true;
}

std::uint64_t CandidateGraph::fingerprint() const {
    std::uint64_t print = preference_.scalarisation;
    for (std::size_t k = 0; k < objectives_; ++k) {
        print = jm::Random::derive(print, std::bit_cast<std::uint64_t>(preference_.weights[k]));
    }
    return print;
}

double CandidateGraph::score(const Lengths& lengths) const {
    return jm::scalarise(preference_, {lengths.data(), objectives_});
}

double CandidateGraph::mean_cost(const Lengths& lengths) const {
    return std::abs(cost(lengths.data())) / problem_.size();
}

void CandidateGraph::select(std::size_t list) {
    made_in_[list] = revision_;
    Candidate* const chosen = &candidates_[list * width_];
    const double* lengths = pool_.lengths(list);
    const auto owner = static_cast<int>(list % problem_.size());
    work_ += pool_.nodes(list).size() / 2;
    std::size_t count = 0;
    for (const int node : pool_.nodes(list)) {
        double cost = 0;
        for (std::size_t k = 0; k < objectives_; ++k) {
            cost += weights_[k] * *lengths++;
        }
        cost += potential(owner, node);
        if (count == width_ && cost >= chosen[count - 1].cost) {
            continue;
        }
        count = std::min(count + 1, width_);
        std::size_t rank = count - 1;
        for (; rank > 0 && chosen[rank - 1].cost > cost; --rank) {
            chosen[rank] = chosen[rank - 1];
        }
        chosen[rank] = {cost, node};
    }
}

void CandidateGraph::select_far(int node, Side side) {
    const double near = candidates(node, side).back().cost;
    auto& [made_in, chosen] = far_lists_[pool_.list(node, side)];
    made_in = revision_;
    chosen.clear();
    for (const geometry::FarNeighbours& far : pool_.far_neighbours()) {
        for (const int other : far.of(node)) {
            const double edge = cost(node, other, side);
            if (edge > near && std::ranges::count(chosen, other, &Candidate::node) == 0) {
                chosen.push_back({edge, other});
            }
            ++work_;
        }
    }
    std::ranges::sort(chosen, {},
                      [](const Candidate& far) { return std::pair(far.cost, far.node); });
}

}  // namespace tour
