// SSHH, by Kheiri and Keedwell (2015). docs/experts.md lists the departures from it.
#include "journeyman/solver.hpp"
#include "sshh/sequence_search.hpp"

namespace {

class Sshh {
public:
    static jm::SolverAbout about() {
        using jm::parameter::real;
        return {{"sshh",
                 "SSHH: sequences of heuristics from a hidden Markov model that new bests train",
                 {real("threshold", "30", 0, 1e300,
                       "How far above the best a candidate may be at first, in units of cost"),
                  real("decrement", "2", 0, 1e300, "What a stall takes off the threshold"),
                  real("stall", "15", 0, 600,
                       "The wait for a best that lowers the threshold, in 600ths of the budget")}}};
    }

    explicit Sshh(const jm::SolverRequest& request)
        : options_{strategy::HeuristicPool(request.brief, false),
                   request.settings.real("threshold"), request.settings.real("decrement"),
                   request.settings.real("stall")} {}

    void run(jm::Search& search) const { sshh::run_search(search, options_); }

private:
    sshh::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Sshh)
