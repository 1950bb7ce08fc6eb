#include "tours/search/ring.hpp"

#include <algorithm>

namespace tour {

void Ring::load(const Tour& tour) {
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

void Ring::store(Tour& tour, std::size_t most_flips) {
    // Past this, replaying the flips would cost more than a base of its own.
    const std::int64_t most_places = 3 * static_cast<std::int64_t>(size_);
    std::int64_t places = 0;
    for (const Flip& flip : flips_) {
        places += flip.count;
    }
    if (flips_.size() > most_flips || places > most_places) {
        rebase();
    }
    tour.base = base_;
    tour.flips = flips_;
    tour.lengths = lengths_;
}

void Ring::rebase() {
    base_ = std::make_shared<const Order>(order_);
    flips_.clear();
}

void Ring::replace(const Order& order, const Lengths& lengths) {
    order_ = order;
    lengths_ = lengths;
    index();
    rebase();
}

void Ring::change(std::span<const Flip> flips, const Lengths& lengths) {
    for (const Flip& flip : flips) {
        reverse(flip);
        flips_.push_back(flip);
        reversed_ += flip.count;
    }
    lengths_ = lengths;
}

void Ring::undo(const Mark& mark) {
    undo_flips(mark.flips);
    lengths_ = mark.lengths;
}

void Ring::undo_flips(std::size_t kept) {
    for (; flips_.size() > kept; flips_.pop_back()) {
        reverse(flips_.back());
    }
}

void Ring::reverse(Flip flip) {
    int* const order = order_.data();
    int* const places = places_.data();
    int low = flip.first;
    int high = wrap(flip.first + flip.count - 1);
    for (int left = flip.count / 2; left > 0;) {
        const int unwrapped = std::min({left, size_ - low, high + 1});
        for (const int end = low + unwrapped; low < end; ++low, --high) {
            const int a = order[low];
            const int b = order[high];
            order[low] = b;
            order[high] = a;
            places[b] = low;
            places[a] = high;
        }
        left -= unwrapped;
        low = wrap(low);
        high = wrap(high + size_);
    }
}

void Ring::index() {
    for (int place = 0, size = size_; place < size; ++place) {
        places_[order_[place]] = place;
    }
}

}  // namespace tour
