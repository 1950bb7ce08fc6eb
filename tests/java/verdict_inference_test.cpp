// Ways in which hyper-heuristics use their memory, each with known verdicts.
#include "java/verdict_inference.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "journeyman/random.hpp"

namespace {

// Writes '.' for a call, 'A' and 'R' for verdicts, and '!' and '~' for restarts and other jumps.
class Memory {
public:
    Memory() {
        inference_.reserve(8);
        construct(0);
    }

    void construct(jm::Slot slot) { inference_.construct(slot); }
    void apply(jm::Slot source, jm::Slot target) { cross(source, source, target); }
    void cross(jm::Slot source, jm::Slot mate, jm::Slot target) {
        write(inference_.apply(source, mate, target));
        log += '.';
    }
    void copy(jm::Slot source, jm::Slot target) { write(inference_.copy(source, target)); }

    std::string log;

private:
    void write(java::VerdictInference::Report report) {
        log += std::array{"", "A", "R"}.at(report.verdict);
        log += std::array{"", "!", "~"}.at(report.jump);
    }

    java::VerdictInference inference_;
};

// `iterate` makes one chain of `calls` calls, and accepts it or not, perhaps as a new best.
template <class Iterate>
void expect_true_verdicts(int calls, Iterate iterate) {
    Memory memory;
    jm::Random random(1);
    std::string expected;
    for (int iteration = 0; iteration < 200; ++iteration) {
        const bool accepted = random.chance(0.5);
        iterate(memory, accepted, accepted && random.chance(0.3));
        expected += std::string(calls, '.') + (accepted ? 'A' : 'R');
    }
    iterate(memory, false, false);
    EXPECT_EQ(memory.log.substr(0, expected.size()), expected);
}

TEST(VerdictInference, ACandidateIsCopiedOverTheCurrentSolution) {
    expect_true_verdicts(1, [](Memory& memory, bool accepted, bool best) {
        memory.apply(0, 1);
        if (best) {
            memory.copy(1, 5);
        }
        if (accepted) {
            memory.copy(1, 0);
        }
    });
}

TEST(VerdictInference, AnIteratedLocalSearchIsOneChain) {
    expect_true_verdicts(4, [](Memory& memory, bool accepted, bool /*best*/) {
        memory.apply(0, 1);
        memory.apply(1, 2);
        memory.copy(2, 1);
        memory.apply(1, 2);
        memory.apply(1, 2);
        if (accepted) {
            memory.copy(2, 0);
        }
    });
}

TEST(VerdictInference, TwoSlotsChangeRoles) {
    jm::Slot current = 0;
    expect_true_verdicts(2, [&](Memory& memory, bool accepted, bool best) {
        memory.apply(current, 1 - current);
        memory.apply(1 - current, 1 - current);
        current = accepted ? 1 - current : current;
        if (best) {
            memory.copy(current, 2);
        }
    });
}

TEST(VerdictInference, ABackupIsRestored) {
    expect_true_verdicts(2, [](Memory& memory, bool accepted, bool best) {
        memory.copy(0, 1);
        memory.apply(0, 0);
        memory.apply(0, 0);
        if (!accepted) {
            memory.copy(1, 0);
        } else if (best) {
            memory.copy(0, 2);
        }
    });
}

TEST(VerdictInference, AWorkingCopyIsKeptInStep) {
    bool first = true;
    expect_true_verdicts(1, [&](Memory& memory, bool accepted, bool best) {
        if (std::exchange(first, false)) {
            memory.copy(0, 1);
        }
        memory.apply(1, 1);
        accepted ? memory.copy(1, 0) : memory.copy(0, 1);
        if (best) {
            memory.copy(1, 2);
        }
    });
}

TEST(VerdictInference, CallsWithNoWayBackAreAccepted) {
    Memory memory;
    for (int call = 0; call < 3; ++call) {
        memory.apply(0, 0);
    }
    EXPECT_EQ(memory.log, ".A.A.");
}

TEST(VerdictInference, ACrossoverWithTheCandidateContinuesItsChain) {
    Memory memory;
    memory.apply(0, 1);
    memory.cross(0, 1, 2);
    memory.copy(2, 0);
    EXPECT_EQ(memory.log, "..A");
}

TEST(VerdictInference, RestartsAndPopulationsJump) {
    Memory memory;
    memory.apply(0, 1);
    memory.construct(0);
    memory.construct(2);
    memory.apply(0, 1);
    EXPECT_EQ(memory.log, ".R!.");
    memory.copy(1, 3);  // The child joins the population.
    memory.apply(2, 1);
    memory.apply(3, 1);
    EXPECT_EQ(memory.log, ".R!.A!.R~.");
}

}  // namespace
