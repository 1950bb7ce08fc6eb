// Late acceptance (Burke and Bykov 2017) over heuristics that are drawn at random. Put your own
// strategy in its place; journeyman/search.hpp lists all that it may do.
#include <journeyman/solver.hpp>

namespace {

class Expert {
public:
    static jm::SolverAbout about() {
        return {{"my_expert",
                 "Accepts what is no worse than now, or than some steps ago",
                 {jm::parameter::integer("history", "100", 1, 1e7, "How many steps ago.")}}};
    }

    explicit Expert(const jm::SolverRequest& request)
        : history_(request.settings.integer("history")) {}

    // It may run on several threads at once, so all that changes is local. The host keeps the best
    // solution.
    void run(jm::Search& search) const {
        enum : jm::Slot { current, candidate };
        jm::Random random(search.seed());
        double cost = search.construct(current).cost;
        std::vector<double> earlier(history_, cost);
        while (!search.done()) {
            jm::Call call(random.below(search.heuristics().size()), current, candidate);
            call.intensity = random.uniform(0, 0.3);
            const double next = search.apply(call).cost;
            double& then = earlier[search.steps() % history_];
            const bool accepted = next <= cost || next <= then;
            search.judge(accepted);
            if (accepted) {
                search.swap(current, candidate);
                cost = next;
            }
            then = cost;
        }
    }

private:
    std::size_t history_;
};

}  // namespace

JOURNEYMAN_EXPERT(Expert)
