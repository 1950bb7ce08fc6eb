#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "search/instance.hpp"

namespace journeyman {

// Objectives are minimised here, whatever their sense.
struct Value {
    Objectives objectives{};
    double violation = 0;

    bool feasible() const { return violation == 0; }
};

class Context;

// A domain's solution with the value that the domain claimed for it.
struct Solution : Value {
    explicit Solution(Context& context);
    ~Solution();
    Solution(const Solution&) = delete;
    Solution& operator=(const Solution&) = delete;

    Context* owner;
    jm_solution* handle;
    bool filled = false;
};

using SolutionPointer = std::unique_ptr<Solution>;

// No deadline and no archive.
inline constexpr jm_domain_host idle_host{sizeof(jm_domain_host), nullptr,
                                          [](void*) -> std::uint32_t { return 0; },
                                          [](void*, const double*) -> std::uint32_t { return 0; },
                                          [](void*, const jm_solution*, const double*) {}};

// One thread's way into a domain. It turns failures into exceptions, and checks what comes back.
class Context {
public:
    struct CallOutcome {
        std::uint64_t work = 1;
        bool abandoned = false;
    };

    // For work outside a search.
    explicit Context(const Instance& instance);
    Context(const Instance& instance, const jm_domain_host& host, std::uint64_t seed);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Instance& instance() const { return instance_; }
    SolutionPointer create() { return std::make_unique<Solution>(*this); }

    void copy(const Solution& from, Solution& to) { copy(from.handle, from, to); }
    void copy(const jm_solution* from, const Value& value, Solution& to) {
        error_.check(domain_.copy(handle_, from, to.handle, sink_));
        fill(to, value);
    }
    void adopt(const Solution& foreign, Solution& to);
    bool equal(const Solution& a, const Solution& b) {
        std::uint32_t same = 0;
        error_.check(domain_.equal(handle_, a.handle, b.handle, &same, sink_));
        return same != 0;
    }

    void construct(const jm_preference* preference, Solution& solution);
    // `returned` runs the moment the domain is done.
    template <class Returned>
    CallOutcome apply(const jm_move& move, Solution& solution, Returned&& returned) {
        jm_value value = blank_value();
        error_.check(domain_.apply(handle_, &move, solution.handle, &value, sink_));
        returned();
        if (value.abandoned == 0) {
            take(value, solution);
        }
        return {value.work, value.abandoned != 0};
    }
    Value recompute(const Solution& solution);
    // Has the domain recompute the solution, whose value then is the recomputed one. Throws Fault
    // if that differs from the claim by more than rounding.
    void verify(Solution& solution);

    // Empty where the domain writes no files.
    std::string write(const Solution& solution, std::string_view format);
    void read(const InputFile& file, Solution& solution, std::vector<std::string>& warnings);
    Value evaluate(const InputFile& file, std::vector<std::string>& violations);

    // The text of a JSON object, and lines for people. Empty where the domain offers none.
    std::string json(const Solution& solution);
    std::string summary(const Solution& solution);

    // These need the domain to have the table.
    double distance(const jm_domain_distance& table, const Solution& a, const Solution& b);
    bool divide(Solution& solution, std::uint32_t part, std::uint32_t count, std::uint64_t seed);
    void combine(std::span<const jm_solution* const> parts, Solution& result);
    std::span<const std::int32_t> encode(const Solution& solution);
    void decode(std::span<const std::int32_t> items, Solution& solution);
    void draw(const Solution& solution, const jm_canvas& canvas);

    // Checks objectives that the domain gives in their natural sign, and minimises them.
    void minimise(const double* natural, Objectives& minimised) const {
        const auto convert = [&](std::size_t k) {
            if (!std::isfinite(natural[k])) [[unlikely]] {
                reject("an objective", natural[k]);
            }
            minimised[k] = natural[k] * signs_[k];
        };
        convert(0);  // Usually the only one, and every step comes here.
        for (std::size_t k = 1; k < objective_count_; ++k) {
            convert(k);
        }
    }

private:
    friend struct Solution;

    static void fill(Solution& solution, const Value& value) {
        static_cast<Value&>(solution) = value;
        solution.filled = true;
    }
    jm_value blank_value() { return {sizeof(jm_value), 0, returned_.data(), 0, 1}; }
    void take(const jm_value& returned, Value& value) const {
        minimise(returned_.data(), value.objectives);
        if (!std::isfinite(returned.violation) || returned.violation < 0) [[unlikely]] {
            reject("a violation", returned.violation);
        }
        value.violation = returned.violation;
    }
    // Makes a call that yields a jm_value, and returns that checked.
    template <class Call>
    Value valued(Call&& call);
    [[noreturn]] void reject(std::string_view what, double number) const;

    const Instance& instance_;
    const jm_domain& domain_;
    const jm_domain_description* description_;
    const jm_domain_sequences* sequences_;
    const jm_domain_parts* parts_;
    std::size_t objective_count_;
    Objectives signs_;
    Objectives returned_{};
    jm_domain_host host_;
    PluginError error_;
    jm_sink sink_;
    jm_context* handle_ = nullptr;
};

}  // namespace journeyman
