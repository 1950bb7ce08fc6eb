#include "tours/search/construction.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "tours/search/links.hpp"

namespace tour {
namespace {

// Costs are raised by a random share up to these, since a population needs tours that differ.
constexpr double linking_noise = 0.5;
constexpr double joining_noise = 1;
constexpr double tiny = 1e-30;  // So that edges of cost 0 get noise too.

class Paths {
public:
    explicit Paths(Workspace& space)
        : space_(space), size_(space.problem.size()), far_end_(size_), visited_(size_) {
        links_.clear(size_);
        std::iota(far_end_.begin(), far_end_.end(), 0);
    }

    void link_cheap_edges() {
        const int nearest = std::min(5, size_ - 1);
        std::vector<std::tuple<float, int, int>> edges;
        for (int from = 0; from < size_ && !space_.host.expired(); ++from) {
            for (const auto& [cost, to] : space_.graph.candidates(from).first(nearest)) {
                edges.emplace_back((cost + tiny) * space_.random.uniform(1, 1 + linking_noise),
                                   from, to);
            }
        }
        space_.edges_considered += 4 * edges.size();
        // Sorted a batch at a time, to keep the deadline.
        constexpr std::ptrdiff_t batch = 200'000;
        for (auto edge = edges.begin(); edge != edges.end() && !space_.host.expired();) {
            const auto end = edge + std::min(batch, edges.end() - edge);
            std::nth_element(edge, end, edges.end());
            std::sort(edge, end);
            for (; edge != end; ++edge) {
                link(std::get<1>(*edge), std::get<2>(*edge));
            }
        }
    }

    Order join() {
        for (int node = 0; node < size_; ++node) {
            if (can_enter(node)) {
                entrances_.push_back(node);
            }
        }
        Order order;
        for (int node = entrances_[space_.random.below(entrances_.size())]; node != Links::none;) {
            for (int from = Links::none; node != Links::none;) {
                order.push_back(node);
                visited_[node] = true;
                from = std::exchange(node, links_.onward(from, node));
            }
            node = nearest_entrance(order.back());
        }
        return order;
    }

private:
    bool is_end(int node) const { return links_.has(node, Links::none, false); }
    bool can_enter(int node) const {
        return space_.problem.directed() ? links_.previous(node) == Links::none : is_end(node);
    }

    void link(int from, int to) {
        if (links_.has(from, Links::none, space_.problem.directed()) && can_enter(to) &&
            far_end_[from] != to) {
            links_.add(from, to);
            const int start = far_end_[from];
            const int end = far_end_[to];
            far_end_[start] = end;
            far_end_[end] = start;
        }
    }

    int nearest_entrance(int from) {
        // None is nearer than zero; and once time is up, any will do.
        const double near_enough = space_.host.expired() ? jm::infinity : 0;
        std::pair nearest{jm::infinity, Links::none};
        for (std::size_t index = entrances_.size(); index-- > 0;) {
            const int node = entrances_[index];
            if (visited_[node]) {
                entrances_[index] = entrances_.back();
                entrances_.pop_back();
                continue;
            }
            ++space_.edges_considered;
            nearest = std::min(nearest, {space_.graph.cost(from, node) *
                                             space_.random.uniform(1, 1 + joining_noise),
                                         node});
            if (nearest.first <= near_enough) {
                break;
            }
        }
        return nearest.second;
    }

    Workspace& space_;
    int size_;
    Links links_;
    std::vector<int> far_end_;
    std::vector<bool> visited_;
    std::vector<int> entrances_;
};

}  // namespace

Order greedy_order(Workspace& space) {
    Paths paths(space);
    paths.link_cheap_edges();
    return paths.join();
}

}  // namespace tour
