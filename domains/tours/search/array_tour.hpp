#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "tours/search/tour.hpp"

namespace tour {

// The tour that a thread is working on, laid out for constant-time queries. Loading a relative of
// the last tour only undoes and redoes the flips in which the two differ.
class ArrayTour {
public:
    // A state to come back to. It lasts until the next call that is no query or `change`.
    struct Mark {
        std::size_t flips;
        Lengths lengths;
    };

    explicit ArrayTour(int size) : size_(size), positions_(size) {}

    int size() const { return size_; }
    const Lengths& lengths() const { return lengths_; }
    const Order& order() const { return order_; }

    int position(int node) const { return positions_[node]; }
    // For a position below twice the size.
    int wrap(int position) const { return position >= size_ ? position - size_ : position; }
    int at(int position) const { return order_[wrap(position)]; }
    int next(int node) const { return at(positions_[node] + 1); }
    int previous(int node) const { return at(positions_[node] + size_ - 1); }
    int step(int node, bool forward) const { return forward ? next(node) : previous(node); }
    bool has(int from, int to, bool directed) const {
        const int ahead = positions_[to] - positions_[from];
        const int apart = directed ? ahead : std::abs(ahead);
        return apart == 1 || apart == (directed ? 1 - size_ : size_ - 1);
    }
    // Whether `node` lies on the way forward from `first` to `last`, both included.
    bool between(int first, int node, int last) const {
        return wrap(positions_[node] - positions_[first] + size_) <=
               wrap(positions_[last] - positions_[first] + size_);
    }

    void load(const Tour& tour);
    // Leaves the tour's `settled` alone. Past `most_flips`, the tour gets a base of its own.
    void store(Tour& tour, std::size_t most_flips = 128);
    void replace(const Order& order, const Lengths& lengths);
    // Copy from, and to, the positions from `first` on.
    void read(int first, std::span<int> nodes) const;
    void rewrite(int first, std::span<const int> nodes, const Lengths& lengths);
    // The order as a base without flips, which is what `store` then gives.
    const std::shared_ptr<const Order>& own_base();

    // `lengths` are those of the result.
    void change(std::span<const Flip> flips, const Lengths& lengths);
    Mark mark() const { return {flips_.size(), lengths_}; }
    void undo(const Mark& mark);

    // How many positions `change` has reversed in all.
    std::uint64_t reversed() const { return reversed_; }

private:
    void rebase();
    void reverse(Flip flip);
    void undo_flips(std::size_t kept);
    void index();

    int size_;
    Order order_;
    std::vector<int> positions_;
    Lengths lengths_{};
    std::shared_ptr<const Order> base_;  // Null after a rewrite.
    std::vector<Flip> flips_;
    std::uint64_t reversed_ = 0;
};

}  // namespace tour
