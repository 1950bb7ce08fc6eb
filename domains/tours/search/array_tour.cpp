#include "tours/search/array_tour.hpp"

#include <algorithm>

namespace tour {

void ArrayTour::load(const Tour& tour) {
    lengths_ = tour.lengths;
    if (tour.base != base_) {
        base_ = tour.base;
        tour.unfold(order_);
        index();
    } else {
        const auto [ours, theirs] = std::ranges::mismatch(flips_, tour.flips);
        undo_flips(ours - flips_.begin());
        std::for_each(theirs, tour.flips.end(), [this](Flip flip) { reverse(flip); });
    }
    flips_ = tour.flips;
}

void ArrayTour::store(Tour& tour, std::size_t most_flips) {
    // Past this, replaying the flips would cost more than a base of its own.
    const std::int64_t most_positions = 3 * static_cast<std::int64_t>(size_);
    std::int64_t positions = 0;
    for (const Flip& flip : flips_) {
        positions += flip.count;
    }
    if (!base_ || flips_.size() > most_flips || positions > most_positions) {
        rebase();
    }
    tour.base = base_;
    tour.flips = flips_;
    tour.lengths = lengths_;
}

void ArrayTour::rebase() {
    base_ = std::make_shared<const Order>(order_);
    flips_.clear();
}

void ArrayTour::replace(const Order& order, const Lengths& lengths) {
    order_ = order;
    lengths_ = lengths;
    index();
    rebase();
}

void ArrayTour::read(int first, std::span<int> nodes) const {
    const auto unwrapped = std::min<std::ptrdiff_t>(std::ssize(nodes), size_ - first);
    const auto rest = std::copy_n(order_.begin() + first, unwrapped, nodes.begin());
    std::copy_n(order_.begin(), nodes.end() - rest, rest);
}

void ArrayTour::rewrite(int first, std::span<const int> nodes, const Lengths& lengths) {
    int* const positions = positions_.data();
    for (; !nodes.empty(); first = 0) {
        const auto part = nodes.first(std::min<std::size_t>(nodes.size(), size_ - first));
        std::ranges::copy(part, order_.begin() + first);
        for (const int node : part) {
            positions[node] = first++;
        }
        nodes = nodes.subspan(part.size());
    }
    lengths_ = lengths;
    base_ = nullptr;
    flips_.clear();
}

const std::shared_ptr<const Order>& ArrayTour::own_base() {
    if (!base_ || !flips_.empty()) {
        rebase();
    }
    return base_;
}

void ArrayTour::change(std::span<const Flip> flips, const Lengths& lengths) {
    for (const Flip& flip : flips) {
        reverse(flip);
        flips_.push_back(flip);
        reversed_ += flip.count;
    }
    lengths_ = lengths;
}

void ArrayTour::undo(const Mark& mark) {
    undo_flips(mark.flips);
    lengths_ = mark.lengths;
}

void ArrayTour::undo_flips(std::size_t kept) {
    for (; flips_.size() > kept; flips_.pop_back()) {
        reverse(flips_.back());
    }
}

void ArrayTour::reverse(Flip flip) {
    int* const order = order_.data();
    int* const positions = positions_.data();
    int low = flip.first;
    int high = wrap(flip.first + flip.count - 1);
    for (int left = flip.count / 2; left > 0;) {
        const int unwrapped = std::min({left, size_ - low, high + 1});
        for (const int end = low + unwrapped; low < end; ++low, --high) {
            const int a = order[low];
            const int b = order[high];
            order[low] = b;
            order[high] = a;
            positions[b] = low;
            positions[a] = high;
        }
        left -= unwrapped;
        low = wrap(low);
        high = wrap(high + size_);
    }
}

void ArrayTour::index() {
    for (int position = 0, size = size_; position < size; ++position) {
        positions_[order_[position]] = position;
    }
}

}  // namespace tour
