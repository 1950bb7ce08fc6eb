#pragma once

#include <vector>

#include "routing/search/rewrite.hpp"

namespace routing {

// What Draft is to routes without time windows, with the same members. It prices a place in
// constant time, and a removal or an insertion passes along the route as far as times change.
class TimedDraft {
public:
    explicit TimedDraft(Workspace& workspace);

    void open(const Solution& solution, const Terms& terms);
    bool commit(Solution& solution);
    void discard();

    const Change& change() const { return change_; }
    double cost() const { return terms_.cost(change_); }
    bool edited(int slot) const { return tallies_[slot].edited; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

    void remove(int slot, int position, int count);
    void retire(int slot) { retired_ = slot; }
    bool insert_nearby(int customer, double bound, bool blink);
    void insert_anywhere(int customer);

private:
    // A leg has the number of the customer that it leaves. Routes' first legs follow, by slot.
    struct Leg {
        Progress progress;  // On leaving `from`.
        Deadline deadline;  // For reaching `to`.
        double length = 0;
        int from = depot;
        int to = depot;
        int previous = nowhere;  // The leg before.
        int slot = nowhere;      // Also `nowhere` on a route that belongs to another thread.
    };

    struct Tally {
        SharedRoute origin;  // Null once the legs differ from any route's.
        Usage usage;
        double violation = 0;
        int size = 0;
        bool edited = false;
    };

    struct Found {
        int leg = nowhere;
        double cost = jm::infinity;
        bool harmless = false;  // It adds no violation.
    };

    int first_leg(int slot) const { return instance_.customers() + 1 + slot; }
    void resize(int slots);
    void enter(int slot, const SharedRoute& route);

    void consider(int customer, int number, Found& best) const;
    void consider_nearby(int customer, std::uint64_t overlooked, Found& best);
    void consider_afar(int customer, Found& best);
    void consider_route(int customer, int slot, Found& best);
    void consider_new_route(int customer, Found& best);
    void insert(int customer, int number);
    void link(int number, int to);
    void retime(int first, int last);
    void account(int number, const Usage& added, int customers);

    Workspace& workspace_;
    const Instance& instance_;
    const Schedule& schedule_;
    Rewrite rewrite_;
    std::vector<Leg> legs_;
    // One more than there are routes: the last is empty, and stands for a further vehicle.
    std::vector<Tally> tallies_;
    int slots_ = 0;
    int fixed_ = 0;

    const Solution* solution_ = nullptr;
    Terms terms_;
    Change change_;
    int max_vehicles_ = 0;
    int retired_ = nowhere;
    bool looks_afar_ = false;
    std::uint64_t work_ = 0;

    std::vector<int> edited_slots_;
    std::vector<int> cuts_;  // The legs that have taken the place of removed customers.
    std::vector<int> customers_;
};

}  // namespace routing
