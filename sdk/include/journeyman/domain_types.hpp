// What passes between the host and a domain written in C++.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "journeyman/abi/domain_tables.h"
#include "journeyman/plugin.hpp"

namespace jm {

using Files = Span<const File>;

// For a domain whose instances are one file each.
inline File only(Files files) {
    if (files.empty()) {
        throw BadInput("give an instance file");
    }
    if (files.size() != 1) {
        throw BadInput(std::string(files[1].name) + ": this domain's instances are one file each");
    }
    return files[0];
}

// All that a domain is given to load an instance. It lives only during the call.
struct LoadRequest {
    Files files;
    Settings settings;
    Sink warn;
    void* user = nullptr;  // See jm_plugin.
};

struct DomainAbout {
    About plugin;
    const char* recommended_solver = "";
    const char* formats = "txt";
    const char* matrices = "";
    Parameters generator_parameters{};
};

struct Objective {
    std::string name;
    std::string unit;
    std::uint32_t sense = JM_MINIMISE;
};

struct Heuristic {
    std::string name;
    std::uint32_t kind = JM_MUTATION;
    std::uint32_t uses = 0;
};

struct InstanceInfo {
    std::vector<Objective> objectives;
    std::vector<Heuristic> heuristics;  // Only for a Context that has `apply`.
    std::string heuristic_set;
    std::string name;
    double prohibitive_price = 1e6;
    std::uint64_t dimension = 0;
    std::string inputs_hash{};  // See jm_instance_info.
};

// Objectives in their natural sign, and a violation that is zero when feasible.
struct Value {
    Value() = default;
    // Of one objective. The others are NaN, so that {a, b} never passes for two objectives.
    Value(double objective, double violated = 0) : violation(violated) {
        objectives.fill(std::numeric_limits<double>::quiet_NaN());
        objectives[0] = objective;
    }
    // Of several, as in Value::of({length, time}).
    template <std::size_t count>
    static Value of(const double (&several)[count], double violated = 0) {
        static_assert(count <= max_objectives);
        Value value(several[0], violated);
        std::copy_n(several, count, value.objectives.begin());
        return value;
    }

    std::array<double, max_objectives> objectives{};
    double violation = 0;
};

// One call of a heuristic. See jm_move.
class Move {
public:
    Move(const jm_move& move, jm_value& value) : move_(&move), value_(&value) {}

    std::uint32_t heuristic() const { return move_->heuristic; }
    double intensity() const { return move_->intensity; }
    double depth() const { return move_->depth; }
    double cutoff() const { return move_->cutoff; }
    double violation_price() const { return move_->violation_price; }
    const jm_preference* preference() const { return move_->preference; }

    void add_work(std::uint64_t units) { value_->work += units; }
    // Says that the result would have exceeded the cutoff, and that the solution is as it was.
    void abandon() { value_->abandoned = 1; }

private:
    const jm_move* move_;
    jm_value* value_;
};

namespace detail {

// Whether a member function takes its solution by value, and so would change nothing.
template <class Function, class Solution>
inline constexpr bool takes_a_copy = false;
template <class Result, class C, class Solution, class... Mate>
inline constexpr bool takes_a_copy<Result (C::*)(Move&, Solution, Mate...), Solution> = true;
template <class Result, class C, class Solution, class... Mate>
inline constexpr bool takes_a_copy<Result (C::*)(Move&, Solution, Mate...) const, Solution> = true;

}  // namespace detail

// A heuristic together with its function: a member of Context, or anything that takes a Context&
// first. It then takes (jm::Move&, Solution&), and for a crossover (const Solution& mate) as well.
template <class Context, class Solution>
struct BoundHeuristic : Heuristic {
    template <class Function>
    BoundHeuristic(std::string its_name, std::uint32_t its_kind, std::uint32_t its_uses,
                   Function function)
        : Heuristic{std::move(its_name), its_kind, its_uses} {
        constexpr bool mates =
            std::is_invocable_v<Function, Context&, Move&, Solution&, const Solution&>;
        static_assert(mates || std::is_invocable_v<Function, Context&, Move&, Solution&>,
                      "a heuristic takes (jm::Move&, Solution&), and a crossover a mate as well");
        static_assert(!detail::takes_a_copy<Function, Solution>,
                      "a heuristic changes the solution in place, so it takes it as Solution&");
        if (mates != (kind == JM_CROSSOVER)) {
            throw std::logic_error("the heuristic '" + name +
                                   "' must take a mate if it is a crossover, and only then");
        }
        apply = [function](Context& context, Move& move, Solution& solution,
                           [[maybe_unused]] const Solution* mate) {
            if constexpr (mates) {
                std::invoke(function, context, move, solution, *mate);
            } else {
                std::invoke(function, context, move, solution);
            }
        };
    }
    template <class Function>
    BoundHeuristic(std::string its_name, std::uint32_t its_kind, Function function)
        : BoundHeuristic(std::move(its_name), its_kind, 0, std::move(function)) {}

    std::function<void(Context&, Move&, Solution&, const Solution*)> apply;
};

template <class Context, class Solution>
using Heuristics = std::vector<BoundHeuristic<Context, Solution>>;

// See jm_domain_host. A default one never expires and wants nothing.
class Host {
public:
    Host() = default;
    explicit Host(const jm_domain_host& host) : host_(&host) {}

    bool expired() const { return host_ != nullptr && host_->expired(host_->state) != 0; }
    bool wanted(const double* objectives) const {
        return host_ != nullptr && host_->wanted(host_->state, objectives) != 0;
    }
    template <class Solution>
    void offer(const Solution& solution, const double* objectives) const {
        if (host_ != nullptr) {
            host_->offer(host_->state, reinterpret_cast<const jm_solution*>(&solution), objectives);
        }
    }

private:
    const jm_domain_host* host_ = nullptr;
};

// See jm_canvas.
class Canvas {
public:
    explicit Canvas(const jm_canvas& canvas) : canvas_(&canvas) {}

    void point(double x, double y, std::string_view label, bool prominent = false) const {
        canvas_->point(canvas_->state, x, y, text(label), prominent ? 1 : 0);
    }
    void line(Span<const std::uint32_t> points, std::string_view title) const {
        canvas_->line(canvas_->state, points.data(), points.size(), text(title));
    }
    void row(const std::vector<std::string>& cells) const {
        std::vector<jm_text> texts(cells.size());
        std::transform(cells.begin(), cells.end(), texts.begin(), text);
        canvas_->row(canvas_->state, texts.data(), texts.size());
    }

private:
    const jm_canvas* canvas_;
};

}  // namespace jm
