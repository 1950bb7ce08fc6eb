// Routes are immutable and shared, so that copying a solution copies no customers.
#pragma once

#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "routing/search/instance.hpp"

namespace routing {

class RoutePool;

class Route {
public:
    // Sums from the start up to and including one customer.
    struct Prefix {
        double length;
        double reversed_length;  // Of the way from that customer back to the first one.
        Load load;
        double service;
        double arc;  // The last one alone.
    };

    const VehicleType& type() const { return *type_; }
    int size() const { return static_cast<int>(nodes_.size()) - 2; }
    std::span<const int> customers() const { return std::span(nodes_).subspan(1, size()); }
    // Positions count from 0. The vehicle's start stands at -1, and its end at size().
    int operator[](int position) const { return nodes_[position + 1]; }
    // For positions from -1 to size() - 1.
    const Prefix& prefix(int position) const { return prefixes_[position + 1]; }

    // Only on a timed instance: on leaving the positions from -1 to size() - 1, and for reaching
    // those from 0 to size().
    const Progress& progress(int position) const { return timings_[position + 1].progress; }
    const Deadline& deadline(int position) const { return timings_[position].deadline; }

    const Usage& usage() const { return usage_; }
    double length() const { return usage_.length; }
    Load load() const { return usage_.load; }
    const RouteValue& value() const { return value_; }
    double violation() const { return value_.violation; }
    double workload() const { return value_.workload; }
    // Each only where the instance has any.
    Prize prize() const { return prize_; }
    const SideLoads::Sums& side_sums() const { return side_sums_; }

private:
    friend class RoutePool;
    friend class SharedRoute;

    // At the two ends of an arc.
    struct Timing {
        Progress progress;
        Deadline deadline;
    };

    RouteValue value_;
    Usage usage_;
    const VehicleType* type_ = nullptr;
    std::vector<int> nodes_;
    std::vector<Prefix> prefixes_;
    int holders_ = 0;
    RoutePool* pool_ = nullptr;
    Route* next_spare_ = nullptr;
    std::vector<Timing> timings_;
    Prize prize_ = 0;
    SideLoads::Sums side_sums_;
};

// The warp of a route that follows `head` up to before the position `end`, serves the middle
// customers, and follows `tail` from the position `begin`. The two have one type.
double spliced_warp(const Instance& instance, const Route& head, int end,
                    std::span<const int> middle, const Route& tail, int begin);

// A counted reference. Its count is not atomic, since a pool's routes stay on one thread.
class SharedRoute {
public:
    SharedRoute() = default;
    explicit SharedRoute(Route* route) : route_(route) { hold(); }
    SharedRoute(const SharedRoute& other) : route_(other.route_) { hold(); }
    SharedRoute(SharedRoute&& other) noexcept : route_(std::exchange(other.route_, nullptr)) {}
    SharedRoute& operator=(const SharedRoute& other) {
        if (this != &other && route_ != other.route_) {
            *this = SharedRoute(other);
        }
        return *this;
    }
    SharedRoute& operator=(SharedRoute&& other) noexcept {
        std::swap(route_, other.route_);
        return *this;
    }
    ~SharedRoute();

    const Route& operator*() const { return *route_; }
    const Route* operator->() const { return route_; }
    bool operator==(const SharedRoute&) const = default;

private:
    void hold() {
        if (route_ != nullptr) {
            ++route_->holders_;
        }
    }

    Route* route_ = nullptr;
};

// Makes routes, reusing the memory of those that nobody holds. It must outlive them.
class RoutePool {
public:
    explicit RoutePool(const Instance& instance) : instance_(instance) {}
    RoutePool(const RoutePool&) = delete;
    RoutePool& operator=(const RoutePool&) = delete;

    SharedRoute make(const VehicleType& type, std::span<const int> customers);

private:
    friend class SharedRoute;

    void time(Route& route) const;
    void add_side_constraints(Route& route) const;

    const Instance& instance_;
    std::deque<Route> routes_;
    Route* spare_ = nullptr;
};

inline SharedRoute::~SharedRoute() {
    if (route_ != nullptr && --route_->holders_ == 0) {
        route_->next_spare_ = std::exchange(route_->pool_->spare_, route_);
    }
}

}  // namespace routing
