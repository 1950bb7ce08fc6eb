// A memetic algorithm for domains whose crossover selects its own improvements. Elsewhere, and
// where the budget allows no population, it anneals.
#include "anneal/annealer.hpp"
#include "journeyman/solver.hpp"
#include "memetic/population.hpp"

namespace {

class Memetic {
public:
    static jm::SolverAbout about() {
        return {{"memetic",
                 "Local optima that improve each other by crossover; anneals where they cannot",
                 {jm::parameter::integer("population", "300", 3, 1000,
                                         "The most members. A short budget allows fewer")}},
                JM_SINGLE_OBJECTIVE,
                "",
                anneal::features};
    }

    explicit Memetic(const jm::SolverRequest& request)
        : most_members_(request.settings.integer("population")) {
        anneal::check(request.brief);
    }

    void run(jm::Search& search) const {
        if (!memetic::evolve(search, most_members_)) {
            anneal::run(search, {});
        }
    }

private:
    std::size_t most_members_;
};

}  // namespace

JOURNEYMAN_EXPERT(Memetic)
