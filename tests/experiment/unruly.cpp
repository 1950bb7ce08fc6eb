// A learner that misbehaves in the first run to find its `token` file, which it removes, and whose
// training never ends.
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <fstream>

#include "journeyman/learner.hpp"

namespace {

enum class Flaw : std::uint8_t {
    crashes,
    throws,
    exits,
    spins,
    sleeps,
    overruns,
    overflows,
    dawdles,
    edits,
    exhausts,
    unborn
};

// NOLINTNEXTLINE(misc-no-recursion)
int descend() {
    const volatile bool always = true;
    return always ? descend() + 1 : 0;
}

class Unruly {
public:
    static jm::SolverAbout about() {
        using namespace jm::parameter;
        return {{"unruly",
                 "Misbehaves once.",
                 {choice("flaw", "crashes",
                         "crashes|throws|exits|spins|sleeps|overruns|overflows|dawdles|edits|"
                         "exhausts|unborn",
                         "How."),
                  string("token", "token", "The file that allows it.")}}};
    }

    static jm::Parameters training_parameters() { return {}; }

    static void train(jm::Training& training) {
        while (std::isfinite(training.seconds())) {
            training.should_stop();
        }
        pause();
    }

    explicit Unruly(const jm::SolverRequest& request)
        : flaw_(request.settings.choice<Flaw>("flaw")), token_(request.settings.string("token")) {
        if (flaw_ == Flaw::unborn) {
            std::raise(SIGSEGV);
        }
    }

    void run(jm::Search& search) const {
        std::puts("A plugin may print what it likes.");
        search.reserve(1);
        search.construct(0);
        if (std::remove(token_.c_str()) == 0) {
            misbehave(search);
        }
        while (!search.done()) {
            search.apply({0, 0, 0});
            search.judge(true);
        }
    }

private:
    void misbehave(jm::Search& search) const {
        switch (flaw_) {
            case Flaw::crashes:
            case Flaw::unborn:
                std::raise(SIGSEGV);
                break;
            case Flaw::throws:
                throw std::runtime_error("it threw a fit");
            case Flaw::exits:
                std::fputs("goodbye", stderr);
                _exit(0);
            case Flaw::spins:
                for (volatile bool always = true; always;) {
                }
                break;
            case Flaw::sleeps:
                pause();
                break;
            case Flaw::overruns:
                while (true) {
                    jm::guard({}, [&] { search.apply({0, 0, 0}); });
                }
            case Flaw::overflows:
                descend();
                break;
            case Flaw::dawdles:
                while (!search.done()) {
                    usleep(150'000);
                    search.apply({0, 0, 0});
                }
                break;
            case Flaw::exhausts:
                throw std::bad_alloc();
            case Flaw::edits:
                std::ofstream("b.vrp", std::ios::app) << "\n";
        }
    }

    Flaw flaw_;
    std::string token_;
};

}  // namespace

JOURNEYMAN_LEARNER(Unruly)
