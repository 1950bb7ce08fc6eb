#pragma once

#include <memory>
#include <span>
#include <vector>

#include "hyflex/work_counter.hpp"
#include "routing/classic/timed_gaps.hpp"
#include "routing/search/workspace.hpp"

namespace routing::classic {

using hyflex::WorkCounter;

// Work is in units of about one stop looked at.
inline constexpr int work_per_stop_built = 3;

// What serving a customer between two nodes adds to a route's length.
inline double detour(const Instance& instance, int previous, int customer, int next) {
    return instance.distance_to(customer, previous) + instance.distance(customer, next) -
           instance.distance(previous, next);
}

// A place on a route, before the customer who now has that position.
struct Gap {
    int slot = nowhere;
    int position = 0;

    auto operator<=>(const Gap&) const = default;
};

// A solution while customers leave and join its routes. Routes keep their slots until the commit:
// an emptied one counts as deleted, and a new one comes last.
class ClassicEditor {
public:
    ClassicEditor(Workspace& workspace, WorkCounter& work_counter, bool insert_last);

    // Reads only the routes that differ from those it holds. The solution may lack customers.
    void open(const Solution& solution);
    // The solution must be as it was opened.
    void commit(Solution& solution);

    int slots() const { return slots_; }
    std::span<const int> stops(int slot) const { return edited_routes_[slot].stops; }
    double violation(int slot) const {
        return instance_.first_type().violation(edited_routes_[slot].usage);
    }
    bool serves(int customer) const { return slot_of_[customer] != nowhere; }

    // Takes out the customers for which `doomed(route, position)` holds, and lists them by route
    // and position. Nothing may have changed since the opening.
    template <class Test>
    void take_out(const Test& doomed, std::vector<int>& removed) {
        for (int slot = 0; slot < slots_; ++slot) {
            const Route& route = *edited_routes_[slot].origin;
            const std::size_t known = removed.size();
            for (int position = 0; position < route.size(); ++position) {
                if (doomed(route, position)) {
                    removed.push_back(route[position]);
                }
            }
            work_counter_.add(route.size());
            if (removed.size() > known) {
                drop(slot, std::span(removed).subspan(known));
            }
        }
    }
    // Takes out the customer behind the gap, and returns the length saved.
    double remove(Gap gap);

    // HyFlex's rule: of the gaps that keep every limit, the one with the nearest predecessor, and
    // of those the earliest. Waiting counts as distance. Its slot is `nowhere` if there is none.
    Gap nearest_gap(int customer);
    // The length that the customer would add there, or on a new route if that is `nowhere`.
    double added_length(int customer, Gap gap) const;
    void insert(int customer, Gap gap);
    // Inserts each at its nearest gap. False if the deadline came first.
    bool insert_all(std::span<const int> customers);

private:
    struct EditedRoute {
        SharedRoute origin;
        bool edited = false;
        std::vector<int> stops;
        Usage usage;
    };

    struct Nearest {
        double distance = jm::infinity;
        Gap gap;
    };

    int previous(Gap gap) const {
        return gap.position > 0 ? edited_routes_[gap.slot].stops[gap.position - 1] : depot;
    }
    int next(Gap gap) const {
        const std::vector<int>& stops = edited_routes_[gap.slot].stops;
        return gap.position < std::ssize(stops) ? stops[gap.position] : depot;
    }
    bool has_room(int slot, int customer) const {
        return edited_routes_[slot].usage.load + instance_.demand(customer) <=
               instance_.first_type().capacity;
    }
    Usage usage_with(int customer, Gap gap) const;
    void drop(int slot, std::span<const int> customers);
    void retime(int slot);
    void close_gaps(std::span<const int> customers);
    void delete_empty_routes(Solution& solution);

    void consider(int customer, Gap gap, double distance, Nearest& nearest) const;
    bool search_neighbours(int customer, Nearest& nearest);
    void search_everywhere(int customer, Nearest& nearest);
    void search_in_time(int customer, Nearest& nearest);

    Workspace& workspace_;
    const Instance& instance_;
    WorkCounter& work_counter_;
    bool insert_last_;
    bool neighbours_are_exact_;
    std::vector<EditedRoute>
        edited_routes_;  // Those from `slots_` on are empty, and kept for their memory.
    int slots_ = 0;
    std::vector<int> slot_of_;
    std::unique_ptr<TimedGaps> timed_;  // Null without time windows.
};

}  // namespace routing::classic
