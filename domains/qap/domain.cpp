#include "qap/domain.hpp"

#include <cstddef>
#include <numeric>

#include "qap/generator.hpp"
#include "qap/instance_file.hpp"
#include "qap/solution_file.hpp"

namespace qap {

jm::DomainAbout Domain::about() {
    jm::DomainAbout about;
    about.plugin = {"qap",
                    "Facilities at locations, so that the flows between them travel least",
                    {jm::parameter::search_only(jm::parameter::choice(
                        "heuristics", "classic", "classic", "the set of heuristics"))}};
    about.formats = "sln|txt";
    about.generator_parameters = {jm::parameter::choice(
        "kind", "any", kind_names, "the flows and distances; with 'any', the seed chooses")};
    return about;
}

std::uint32_t Domain::recognise(jm::Files files) {
    if (files.size() != 1) {
        return JM_FOREIGN;
    }
    return recognise_instance(files[0]);
}

std::string Domain::generate(std::uint64_t size, std::uint64_t seed, const jm::Settings& settings) {
    return generate_instance(size, seed, settings.choice<Kind>("kind"));
}

Domain::Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
    : instance_(read_instance(jm::only(files))) {}

jm::InstanceInfo Domain::info() const {
    jm::InstanceInfo info;
    info.objectives = {{"cost", "", JM_MINIMISE}};
    info.heuristic_set = "classic";
    info.dimension = instance_.size();
    return info;
}

Domain::Context::Context(const Domain& domain, jm::Host host, std::uint64_t seed)
    : instance_(domain.instance_),
      random_(seed),
      swaps_(instance_, host, random_),
      ruin_and_crossover_(instance_, host, random_) {}

void Domain::Context::construct(Solution& solution, const jm_preference* /*preference*/) {
    solution.location.resize(instance_.size());
    std::iota(solution.location.begin(), solution.location.end(), 0U);
    random_.shuffle(solution.location);
    solution.cost = instance_.cost(solution.location);
}

// In HyFlex's order.
jm::Heuristics<Domain::Context, Solution> Domain::Context::heuristics() {
    // Binds a member of one of the context's parts. A lone facility cannot move.
    const auto in = []<class Part, class... Mate>(
                        Part Context::* part,
                        void (Part::*function)(jm::Move&, Solution&, Mate...)) {
        return [=](Context& context, jm::Move& move, Solution& solution, Mate... mate) {
            if (context.instance_.size() > 1) {
                (context.*part.*function)(move, solution, mate...);
            } else if (solution.cost > move.cutoff()) {
                move.abandon();
            }
        };
    };
    const auto swaps = [&](auto function) { return in(&Context::swaps_, function); };
    const auto others = [&](auto function) { return in(&Context::ruin_and_crossover_, function); };
    using Others = RuinAndCrossover;
    return {{"first_improvement", JM_LOCAL_SEARCH, swaps(&Swaps::descend_by_first)},
            {"best_improvement", JM_LOCAL_SEARCH, JM_USES_DEPTH, swaps(&Swaps::descend_by_best)},
            {"random_swaps", JM_MUTATION, JM_USES_INTENSITY | JM_USES_CUTOFF,
             swaps(&Swaps::mutate_at_random)},
            {"best_swaps", JM_MUTATION, JM_USES_INTENSITY, swaps(&Swaps::mutate_by_best)},
            {"reassign_randomly", JM_RUIN_RECREATE, JM_USES_INTENSITY,
             others(&Others::reassign_at_random)},
            {"reassign_facilities", JM_RUIN_RECREATE, JM_USES_INTENSITY,
             others(&Others::reassign_facilities)},
            {"reassign_locations", JM_RUIN_RECREATE, JM_USES_INTENSITY,
             others(&Others::reassign_locations)},
            {"pmx", JM_CROSSOVER, others(&Others::cross_partially_matched)},
            {"ox", JM_CROSSOVER, others(&Others::cross_in_order)}};
}

double Domain::Context::distance(const Solution& a, const Solution& b) {
    std::size_t moved = 0;
    for (std::size_t x = 0; x < a.location.size(); ++x) {
        moved += a.location[x] != b.location[x] ? 1 : 0;
    }
    return static_cast<double>(moved) / static_cast<double>(a.location.size());
}

std::string Domain::Context::write(const Solution& solution, std::string_view /*format*/) {
    return write_solution(solution);
}

void Domain::Context::read(jm::File file, Solution& solution, jm::Sink warn) const {
    solution = read_solution(instance_, file, warn);
}

jm::Value Domain::Context::evaluate(jm::File file, jm::Sink /*violation*/) const {
    return recompute(read_solution(instance_, file, {}));
}

std::string Domain::Context::json(const Solution& solution) {
    return "{\"assignment\":[" + list_locations(solution, ",") + "]}";
}

std::string Domain::Context::summary(const Solution& solution) {
    return "each facility's location: " + list_locations(solution, " ") + "\n";
}

}  // namespace qap
