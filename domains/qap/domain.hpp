#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "qap/instance.hpp"
#include "qap/ruin_and_crossover.hpp"
#include "qap/swaps.hpp"

namespace qap {

class Domain {
public:
    using Solution = qap::Solution;
    class Context;

    static jm::DomainAbout about();
    static std::uint32_t recognise(jm::Files files);
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings);

    Domain(jm::Files files, const jm::Settings& settings, jm::Sink warn);

    jm::InstanceInfo info() const;
    double cost_scale() const { return instance_.typical_delta(); }

private:
    Instance instance_;
};

class Domain::Context {
public:
    Context(const Domain& domain, jm::Host host, std::uint64_t seed);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    void construct(Solution& solution, const jm_preference* preference);
    static jm::Heuristics<Context, Solution> heuristics();

    static jm::Value value(const Solution& solution) { return solution.cost; }
    jm::Value recompute(const Solution& solution) const {
        return instance_.cost(solution.location);
    }
    static double distance(const Solution& a, const Solution& b);

    static std::string write(const Solution& solution, std::string_view format);
    void read(jm::File file, Solution& solution, jm::Sink warn) const;
    // A wrongly stated cost, of which read() warns, does not make an assignment infeasible.
    jm::Value evaluate(jm::File file, jm::Sink violation) const;
    static std::string json(const Solution& solution);
    static std::string summary(const Solution& solution);

private:
    const Instance& instance_;
    jm::Random random_;
    Swaps swaps_;
    RuinAndCrossover ruin_and_crossover_;
};

}  // namespace qap
