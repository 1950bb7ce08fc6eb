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
                 {jm::parameter::integer("population", "", 3, 1000,
                                         "The most members; a short budget allows fewer. By "
                                         "default 300, and none under a budget of steps")}},
                JM_SINGLE_OBJECTIVE,
                "",
                anneal::features};
    }

    explicit Memetic(const jm::SolverRequest& request) {
        anneal::check(request.brief);
        if (request.settings.has("population")) {
            most_members_ = request.settings.integer("population");
        }
    }

    void run(jm::Search& search) const {
        if (!memetic::evolve(search, most_members_)) {
            anneal::run(search, {});
        }
    }

private:
    std::optional<std::size_t> most_members_;
};

}  // namespace

JOURNEYMAN_EXPERT(Memetic)
