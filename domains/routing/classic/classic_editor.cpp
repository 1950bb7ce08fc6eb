#include "routing/classic/classic_editor.hpp"

#include <algorithm>

namespace routing::classic {
namespace {

constexpr int work_per_edit = 20;
// Neighbours' distances are floats, which may have been rounded up.
constexpr double float_margin = 1 + 1e-6;

}  // namespace

ClassicEditor::ClassicEditor(Workspace& workspace, WorkCounter& work_counter, bool insert_last)
    : workspace_(workspace),
      instance_(workspace.instance()),
      work_counter_(work_counter),
      insert_last_(insert_last),
      neighbours_are_exact_(workspace.problem().metric.formula() != geometry::Formula::manhattan &&
                            workspace.problem().metric.formula() != geometry::Formula::maximum),
      slot_of_(instance_.customers() + 1, nowhere),
      timed_(instance_.windowed() ? std::make_unique<TimedGaps>(instance_) : nullptr) {}

inline void ClassicEditor::retime(int slot) {
    if (timed_) {
        const EditedRoute& edited = edited_routes_[slot];
        timed_->enter(edited.stops, instance_.first_type().capacity - edited.usage.load);
        work_counter_.add(2 * edited.stops.size());
    }
}

inline void ClassicEditor::close_gaps(std::span<const int> customers) {
    if (timed_) {
        timed_->close(customers);
    }
}

void ClassicEditor::open(const Solution& solution) {
    for (int slot = 0; slot < slots_; ++slot) {
        EditedRoute& edited = edited_routes_[slot];
        if (edited.edited || slot >= solution.size() || edited.origin != solution.shared(slot)) {
            for (const int customer : edited.stops) {
                slot_of_[customer] = nowhere;
            }
            close_gaps(edited.stops);
            edited.stops.clear();
            edited.origin = {};
            edited.usage = {};
            edited.edited = false;
        }
    }
    slots_ = solution.size();
    edited_routes_.resize(std::max<std::size_t>(edited_routes_.size(), slots_));
    for (int slot = 0; slot < slots_; ++slot) {
        EditedRoute& edited = edited_routes_[slot];
        if (edited.origin != solution.shared(slot)) {
            const Route& route = solution[slot];
            edited.origin = solution.shared(slot);
            edited.usage = route.usage();
            edited.stops.assign(route.customers().begin(), route.customers().end());
            for (const int customer : edited.stops) {
                slot_of_[customer] = slot;
            }
            retime(slot);
            work_counter_.add(route.size());
        }
    }
}

void ClassicEditor::commit(Solution& solution) {
    const int opened = solution.size();
    for (int slot = 0; slot < slots_; ++slot) {
        EditedRoute& edited = edited_routes_[slot];
        if (!edited.edited) {
            continue;
        }
        if (slot >= opened) {
            workspace_.append(solution, workspace_.make(instance_.first_type(), edited.stops));
        } else if (!std::ranges::equal(edited.stops, solution[slot].customers())) {
            workspace_.replace(solution, slot, edited.stops);
            work_counter_.add(work_per_stop_built * edited.stops.size());
        }
        edited.origin = solution.shared(slot);
        edited.usage = edited.origin->usage();
        edited.edited = false;
    }
    delete_empty_routes(solution);
}

// In one pass, and keeping the order of the rest, on which the heuristics depend.
void ClassicEditor::delete_empty_routes(Solution& solution) {
    int kept = 0;
    for (int slot = 0; slot < slots_; ++slot) {
        if (edited_routes_[slot].stops.empty()) {
            continue;
        }
        if (kept < slot) {
            workspace_.replace(solution, kept, solution.shared(slot));
        }
        ++kept;
    }
    while (solution.size() > kept) {
        workspace_.erase(solution, solution.size() - 1);
    }
}

void ClassicEditor::drop(int slot, std::span<const int> customers) {
    for (const int customer : customers) {
        slot_of_[customer] = nowhere;
    }
    EditedRoute& edited = edited_routes_[slot];
    std::erase_if(edited.stops, [&](int customer) { return !serves(customer); });
    Usage usage;
    int last = depot;
    for (const int customer : edited.stops) {
        usage.length += instance_.distance(std::exchange(last, customer), customer);
        usage.load += instance_.demand(customer);
        usage.service += instance_.service(customer);
    }
    usage.length += instance_.distance(last, depot);
    edited.usage = usage;
    edited.edited = true;
    close_gaps(customers);
    retime(slot);
    work_counter_.add(2 * edited.stops.size());
}

double ClassicEditor::remove(Gap gap) {
    EditedRoute& edited = edited_routes_[gap.slot];
    const int customer = edited.stops[gap.position];
    edited.stops.erase(edited.stops.begin() + gap.position);
    const double saved = added_length(customer, gap);
    edited.usage.length -= saved;
    edited.usage.load -= instance_.demand(customer);
    edited.usage.service -= instance_.service(customer);
    edited.edited = true;
    slot_of_[customer] = nowhere;
    close_gaps({&customer, 1});
    retime(gap.slot);
    work_counter_.add(work_per_edit);
    return saved;
}

double ClassicEditor::added_length(int customer, Gap gap) const {
    return gap.slot == nowhere ? detour(instance_, depot, customer, depot)
                               : detour(instance_, previous(gap), customer, next(gap));
}

Usage ClassicEditor::usage_with(int customer, Gap gap) const {
    const Usage& usage = edited_routes_[gap.slot].usage;
    return {usage.length + added_length(customer, gap), usage.load + instance_.demand(customer),
            usage.service + instance_.service(customer)};
}

void ClassicEditor::insert(int customer, Gap gap) {
    if (gap.slot == nowhere) {
        gap = {slots_++, 0};
        edited_routes_.resize(std::max<std::size_t>(edited_routes_.size(), slots_));
    }
    EditedRoute& edited = edited_routes_[gap.slot];
    edited.usage = usage_with(customer, gap);
    edited.stops.insert(edited.stops.begin() + gap.position, customer);
    edited.edited = true;
    slot_of_[customer] = gap.slot;
    retime(gap.slot);
    work_counter_.add(work_per_edit);
}

bool ClassicEditor::insert_all(std::span<const int> customers) {
    for (const int customer : customers) {
        if (work_counter_.expired()) {
            return false;
        }
        insert(customer, nearest_gap(customer));
    }
    return true;
}

Gap ClassicEditor::nearest_gap(int customer) {
    Nearest nearest;
    if (timed_) {
        search_in_time(customer, nearest);
    } else if (!search_neighbours(customer, nearest)) {
        search_everywhere(customer, nearest);
    }
    return nearest.gap;
}

// The distance must be no more than the nearest so far.
void ClassicEditor::consider(int customer, Gap gap, double distance, Nearest& nearest) const {
    if ((distance < nearest.distance || gap < nearest.gap) &&
        (insert_last_ || next(gap) != depot) &&
        instance_.first_type().violation(usage_with(customer, gap)) == 0) {
        nearest = {distance, gap};
    }
}

// True if no predecessor beyond the customer's list can be as near as the one found.
bool ClassicEditor::search_neighbours(int customer, Nearest& nearest) {
    const auto neighbours = instance_.neighbours(customer);
    if (!neighbours_are_exact_) {
        return false;
    }
    int looked_at = 0;
    for (const Neighbour& neighbour : neighbours) {
        if (neighbour.distance > nearest.distance * float_margin) {
            break;
        }
        ++looked_at;
        const int slot = slot_of_[neighbour.customer];
        if (slot == nowhere || !has_room(slot, customer)) {
            continue;
        }
        const double distance = instance_.distance_to(customer, neighbour.customer);
        if (distance <= nearest.distance) {
            const std::vector<int>& stops = edited_routes_[slot].stops;
            const auto position = std::ranges::find(stops, neighbour.customer) - stops.begin();
            consider(customer, {slot, static_cast<int>(position) + 1}, distance, nearest);
            work_counter_.add(position / 4);
        }
    }
    work_counter_.add(2 * looked_at);
    if (looked_at == std::ssize(neighbours)) {
        return false;
    }
    const double distance = instance_.distance(depot, customer);
    for (int slot = 0; slot < slots_ && distance <= nearest.distance; ++slot) {
        if (has_room(slot, customer) && !edited_routes_[slot].stops.empty()) {
            consider(customer, {slot, 0}, distance, nearest);
        }
        work_counter_.add(1);
    }
    return true;
}

void ClassicEditor::search_everywhere(int customer, Nearest& nearest) {
    const double from_depot = instance_.distance(depot, customer);
    for (int slot = 0; slot < slots_; ++slot) {
        const std::vector<int>& stops = edited_routes_[slot].stops;
        if (!has_room(slot, customer) || stops.empty()) {
            continue;
        }
        if (from_depot <= nearest.distance) {
            consider(customer, {slot, 0}, from_depot, nearest);
        }
        for (int position = 1; const int stop : stops) {
            const double distance = instance_.distance_to(customer, stop);
            if (distance <= nearest.distance) {
                consider(customer, {slot, position}, distance, nearest);
            }
            ++position;
        }
        work_counter_.add(stops.size());
    }
    work_counter_.add(slots_);
}

// The gaps that look nearest nearly always settle it.
void ClassicEditor::search_in_time(int customer, Nearest& nearest) {
    const auto consider_up_to = [&](double bound) {
        for (const int next : timed_->take_up_to(bound)) {
            const double distance = timed_->distance(customer, next);
            const Gap gap{slot_of_[next], timed_->position(next)};
            if (distance <= nearest.distance && distance < jm::infinity) {
                consider(customer, gap, distance, nearest);
            }
            work_counter_.add(4);
        }
    };
    const double promised = timed_->rate(customer);
    work_counter_.add(slot_of_.size() / 6);
    if (promised < jm::infinity) {
        consider_up_to(promised);
    }
    if (nearest.distance > promised) {
        consider_up_to(nearest.distance);
    }
}

}  // namespace routing::classic
