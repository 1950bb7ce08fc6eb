#include <atomic>

#include "flaw.hpp"
#include "journeyman/learner.hpp"

namespace {

class Pupil {
public:
    static jm::SolverAbout about() {
        if (flawed("decomposes")) {
            return {{"pupil", "", {}}, JM_MULTI_OBJECTIVE | JM_DECOMPOSES};
        }
        return {{"pupil", "", {}}, JM_SINGLE_OBJECTIVE, "", "distance"};
    }
    static jm::Parameters training_parameters() { return {}; }
    static void train(jm::Training& training) {
        training.save_model(flawed("scribbles") ? "scribble" : "model");
    }

    explicit Pupil(const jm::SolverRequest& request) {
        if (request.model && request.model->content != "model") {
            throw jm::BadInput("this is no model");
        }
    }

    void run(jm::Search& search) const {
        if (flawed("decomposes")) {
            throw std::logic_error("not written yet");
        }
        const bool remembers = flawed("remembers") || (flawed("gossips") && jm::Team(search));
        jm::Random random(search.seed() + (remembers ? ++runs_ : 0));
        double cost = search.construct(0).cost;
        while (!search.done()) {
            const double next = search
                                    .apply({random.below(search.heuristics().size()), 0,
                                            flawed("oversteps") ? 2U : 1U})
                                    .cost;
            if (flawed("presumes")) {
                jm::Distance{search}(0, 1);
            }
            if (!flawed("silent")) {
                search.judge(next <= cost);
            }
            if (next <= cost) {
                cost = next;
                search.swap(0, 1);
            }
        }
        keep_busy(flawed("lingers") && search.elapsed() < 1 ? 0.6 : 0);
    }

private:
    mutable std::atomic<int> runs_ = 0;
};

}  // namespace

JOURNEYMAN_LEARNER(Pupil)
