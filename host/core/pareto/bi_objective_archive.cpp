#include "pareto/bi_objective_archive.hpp"

#include <algorithm>

#include "journeyman/base.hpp"

namespace journeyman {
namespace {

constexpr std::size_t longest_block = 128;

// The last item whose key is at most `x`, or else the first. It does not branch on the keys, which
// no processor could predict.
template <class Item, class Key>
std::size_t last_at_most(const std::vector<Item>& items, double x, Key key) {
    std::size_t first = 0;
    for (std::size_t count = items.size(); count > 1;) {
        const std::size_t half = count / 2;
        first += key(items[first + half]) <= x ? half : 0;
        count -= half;
    }
    return first;
}

}  // namespace

std::size_t BiObjectiveArchive::block_of(double x) const {
    return last_at_most(starts_, x, [](double start) { return start; });
}

bool BiObjectiveArchive::admits(std::span<const double> point) const {
    if (size_ == 0 || point[0] < starts_.front()) {
        return true;
    }
    const auto& steps = blocks_[block_of(point[0])].steps;
    return point[1] < steps[last_at_most(steps, point[0], [](const Step& s) { return s.x; })].y;
}

bool BiObjectiveArchive::insert(std::span<const double> point, Id id, std::vector<Id>& removed) {
    if (!admits(point)) {
        return false;
    }
    if (size_ == 0) {
        blocks_.emplace_back();
        starts_.push_back(point[0]);
    }
    const std::size_t block = block_of(point[0]);
    auto& steps = blocks_[block].steps;
    const auto place = std::ranges::lower_bound(steps, point[0], {}, &Step::x) - steps.begin();
    steps.insert(steps.begin() + place, {point[0], point[1], id});
    ++size_;
    remove_dominated(block, place + 1, point[1], removed);
    if (cap_ != 0 && size_ > cap_) {
        removed.push_back(evict());
    }
    return true;
}

// Removes the run of steps, from `first` of `block` on, that lie at or above `y`.
void BiObjectiveArchive::remove_dominated(std::size_t block, std::size_t first, double y,
                                          std::vector<Id>& removed) {
    std::size_t last = block;
    for (;; ++last, first = 0) {
        auto& steps = blocks_[last].steps;
        std::size_t end = first;
        for (; end < steps.size() && steps[end].y >= y; ++end) {
            removed.push_back(steps[end].id);
        }
        const bool run_ends = end < steps.size() || last + 1 == blocks_.size();
        steps.erase(steps.begin() + first, steps.begin() + end);
        size_ -= end - first;
        if (run_ends) {
            break;
        }
    }
    for (std::size_t changed = last + 1; changed-- > block;) {
        settle(changed);
    }
}

// Restores the invariants after a change to a block.
void BiObjectiveArchive::settle(std::size_t block) {
    for (std::size_t near = block == 0 ? 0 : block - 1; near < std::min(block + 2, blocks_.size());
         ++near) {
        blocks_[near].measured = false;
    }
    auto& steps = blocks_[block].steps;
    if (steps.empty()) {
        blocks_.erase(blocks_.begin() + block);
        starts_.erase(starts_.begin() + block);
        return;
    }
    starts_[block] = steps.front().x;
    if (steps.size() > longest_block) {
        Block upper{{steps.begin() + longest_block / 2, steps.end()}};
        steps.resize(longest_block / 2);
        starts_.insert(starts_.begin() + block + 1, upper.steps.front().x);
        blocks_.insert(blocks_.begin() + block + 1, std::move(upper));
    }
}

// The two ends of the front own an infinite area.
void BiObjectiveArchive::measure(std::size_t block) {
    Block& own = blocks_[block];
    const double x_after = block + 1 < blocks_.size() ? starts_[block + 1] : jm::infinity;
    double y_before = block > 0 ? blocks_[block - 1].steps.back().y : jm::infinity;
    own.least_area = jm::infinity;
    for (std::size_t index = 0; index < own.steps.size(); ++index) {
        const Step& step = own.steps[index];
        const double next_x = index + 1 < own.steps.size() ? own.steps[index + 1].x : x_after;
        const double area = (next_x - step.x) * (y_before - step.y);
        if (index == 0 || area < own.least_area) {
            own.least_area = area;
            own.least_step = index;
        }
        y_before = step.y;
    }
    own.measured = true;
}

ParetoArchive::Id BiObjectiveArchive::evict() {
    std::size_t least = 0;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        if (!blocks_[block].measured) {
            measure(block);
        }
        if (blocks_[block].least_area < blocks_[least].least_area) {
            least = block;
        }
    }
    auto& steps = blocks_[least].steps;
    const Id id = steps[blocks_[least].least_step].id;
    steps.erase(steps.begin() + blocks_[least].least_step);
    --size_;
    settle(least);
    return id;
}

}  // namespace journeyman
