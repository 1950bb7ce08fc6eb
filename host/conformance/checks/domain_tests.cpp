#include <fmt/format.h>

#include <cmath>
#include <map>

#include "checks/random_walk.hpp"
#include "checks/test_instances.hpp"
#include "journeyman/preference.hpp"
#include "search/generator.hpp"

namespace journeyman::conformance {
namespace {

double rounding_of(double value) { return 1e-9 * std::max(1.0, std::abs(value)); }

bool alike(const Value& a, const Value& b) {
    const auto close = [](double x, double y) { return std::abs(x - y) <= 1000 * rounding_of(x); };
    return a.feasible() == b.feasible() && std::ranges::equal(a.objectives, b.objectives, close);
}

bool reads_solutions(const Candidate& domain) {
    return domain.plugin.domain().read != nullptr && domain.plugin.domain().evaluate != nullptr;
}

void on_test_instances(const Candidate& domain, Scale scale,
                       const std::function<void(const TestInstance&)>& test) {
    for (const TestInstance& test_instance : test_instances(domain, scale)) {
        under(test_instance.label, [&] { test(test_instance); });
    }
}

// Plans each call of a walk on each test instance, and leaves it to `test` to make it.
void at_each_call(const Candidate& domain, const std::function<void(RandomWalk&)>& test) {
    on_test_instances(domain, Scale::small, [&](const TestInstance& test_instance) {
        RandomWalk walk(*test_instance.instance, 1);
        for (std::size_t call = 0; call < walk.length(); ++call) {
            walk.draw_move();
            test(walk);
        }
    });
}

void loads(const Candidate& domain) {
    on_test_instances(domain, Scale::small, [](const TestInstance& test_instance) {
        RandomWalk walk(*test_instance.instance, 1);
        walk.construct();
        walk.text_of(walk.current());
    });
}

void costs(const Candidate& domain) {
    at_each_call(domain, [](RandomWalk& walk) {
        const auto verify = [&](const std::string& occasion, Solution& solution) {
            const double claimed = solution.violation;
            under("after " + occasion, [&] { walk.context().verify(solution); });
            require(claimed == 0 || !solution.feasible(),
                    fmt::format("after {}: it claimed a violation of {} for a feasible solution",
                                occasion, claimed));
        };
        verify("constructing", walk.current());
        walk.apply();
        verify(walk.culprit(), walk.current());
        for (const SolutionPointer& offer : walk.offers()) {
            verify("an offer by " + walk.culprit(), *offer);
        }
    });
}

void sources(const Candidate& domain) {
    at_each_call(domain, [](RandomWalk& walk) {
        const std::string mate = walk.text_of(walk.mate());
        const std::string before = walk.text_of(walk.current());
        const bool abandoned = walk.apply().abandoned;
        require(walk.text_of(walk.mate()) == mate,
                walk.culprit() + " changed a solution other than its own");
        require(!abandoned || std::isfinite(walk.move().cutoff),
                walk.culprit() + " abandoned a call that had no cutoff");
        if (abandoned || walk.kind() == JM_EXPLORATION) {
            require(walk.text_of(walk.current()) == before,
                    walk.culprit() + " changed a solution that it was to leave as it was");
        }
    });
}

void cutoffs(const Candidate& domain) {
    bool found = false;
    at_each_call(domain, [&](RandomWalk& walk) {
        const jm_move& move = walk.move();
        found = found || std::isfinite(move.cutoff);
        if (walk.apply().abandoned) {
            return;
        }
        const double price = std::isinf(move.violation_price)
                                 ? walk.context().instance().prohibitive_price()
                                 : move.violation_price;
        const double cost = walk.objective_of(walk.current()) + price * walk.current().violation;
        require(cost <= move.cutoff + rounding_of(cost),
                fmt::format("{} ended {} above the cutoff", walk.culprit(), cost - move.cutoff));
    });
    if (!found) {
        throw Skip("no call had a cutoff");
    }
}

// What a local search makes of a new solution, when only one objective counts.
Objectives descend(const Instance& instance, std::uint32_t heuristic, std::uint64_t seed,
                   std::size_t objective, bool& moved) {
    constexpr int calls = 5;
    RandomWalk walk(instance, seed);
    walk.construct();
    const Objectives start = walk.current().objectives;
    Objectives weights{};
    weights[objective] = 1;
    const jm_preference preference = jm::weighted_sum(weights.data());
    const jm_move move{sizeof move,  heuristic,    0.5,         0.5,
                       jm::infinity, jm::infinity, &preference, nullptr};
    for (int call = 0; call < calls; ++call) {
        walk.context().apply(move, walk.current(), [] {});
    }
    moved = moved || walk.current().objectives != start;
    return walk.current().objectives;
}

// From one start and seed, an objective must mostly end lower when it is the preferred one.
void require_preferences_heeded(const Candidate& domain) {
    constexpr std::uint64_t trials = 16;
    struct Evidence {
        bool moved = false;
        int lead = 0;
    };
    std::map<std::string, Evidence> searches;
    on_test_instances(domain, Scale::small, [&](const TestInstance& test_instance) {
        const Instance& instance = *test_instance.instance;
        const std::size_t count = instance.objective_count();
        for (std::uint32_t number = 0; count > 1 && number < instance.heuristics().size();
             ++number) {
            if (instance.heuristics()[number].kind != JM_LOCAL_SEARCH) {
                continue;
            }
            Evidence& found = searches[std::string(jm::view(instance.heuristic_names()[number]))];
            for (std::uint64_t seed = 0; seed < trials; ++seed) {
                const std::size_t k = seed % count;
                const double preferred = descend(instance, number, seed, k, found.moved)[k];
                const double other =
                    descend(instance, number, seed, (k + 1) % count, found.moved)[k];
                found.lead += (preferred < other ? 1 : 0) - (preferred > other ? 1 : 0);
            }
        }
    });
    for (const auto& [name, found] : searches) {
        require(!found.moved || found.lead > 0,
                fmt::format("the local-search '{}' ignores move.preference(): an objective ends no "
                            "better when it alone counts",
                            name));
    }
}

void local_search(const Candidate& domain) {
    bool found = false;
    at_each_call(domain, [&](RandomWalk& walk) {
        const Value before = walk.current();
        walk.apply();
        if (walk.kind() != JM_LOCAL_SEARCH) {
            return;
        }
        found = true;
        const Value& after = walk.current();
        const double price = walk.move().violation_price;
        if (std::isinf(price) &&
            std::abs(after.violation - before.violation) > rounding_of(before.violation)) {
            require(after.violation < before.violation,
                    fmt::format("{} raised the violation from {} to {}", walk.culprit(),
                                before.violation, after.violation));
            return;
        }
        const auto cost = [&](const Value& value) {
            return walk.objective_of(value) + (std::isinf(price) ? 0 : price * value.violation);
        };
        require(cost(after) <= cost(before) + rounding_of(cost(before)),
                fmt::format("{} made a solution worse by {}", walk.culprit(),
                            cost(after) - cost(before)));
    });
    if (!found) {
        throw Skip("it has no local search");
    }
    require_preferences_heeded(domain);
}

void copies(const Candidate& domain) {
    at_each_call(domain, [](RandomWalk& walk) {
        Context& context = walk.context();
        const std::string before = walk.text_of(walk.current());
        const SolutionPointer copy = context.create();
        context.copy(walk.current(), *copy);
        require(walk.text_of(*copy) == before, "a copy differs from its original");
        require(context.equal(*copy, walk.current()), "'equal' denies that a copy is equal");
        Context other(context.instance());
        const SolutionPointer adopted = other.create();
        other.adopt(walk.current(), *adopted);

        const Value value = walk.current();
        walk.apply();
        require(walk.text_of(*copy) == before && walk.text_of(*adopted) == before,
                walk.culprit() + " changed a copy along with its original");
        require(alike(value, walk.current()) || !context.equal(*copy, walk.current()),
                "'equal' takes solutions of different values for equal");

        const std::string after = walk.text_of(walk.current());
        if (walk.kind() != JM_EXPLORATION) {
            context.apply(walk.move(), *copy, [] {});
            require(walk.text_of(walk.current()) == after,
                    walk.culprit() + " changed an original along with its copy");
        }
    });
}

// Two walks take turns, so that shared state shows. Only one is watched, so that a draw from the
// generator by a function that must not draw shows too.
void seeds(const Candidate& domain) {
    const auto* distance = domain.plugin.table<jm_domain_distance>(JM_TABLE_DISTANCE);
    on_test_instances(domain, Scale::small, [&](const TestInstance& test_instance) {
        RandomWalk watched(*test_instance.instance, 7);
        RandomWalk plain(*test_instance.instance, 7);
        for (std::size_t call = 0; call < plain.length(); ++call) {
            watched.draw_move();
            plain.draw_move();
            const std::uint64_t work = watched.apply().work;
            require(plain.apply().work == work &&
                        plain.current().objectives == watched.current().objectives,
                    fmt::format("two searches with one seed differed after call {}, of {}",
                                call + 1, plain.culprit()));
            watched.text_of(watched.current());
            watched.context().equal(watched.current(), watched.mate());
            if (distance != nullptr) {
                watched.context().distance(*distance, watched.current(), watched.mate());
            }
        }
    });
}

void solutions(const Candidate& domain) {
    const std::vector<std::string> formats = domain.plugin.formats();
    if (formats.empty() || !reads_solutions(domain)) {
        throw Skip("it does not both write and read solutions");
    }
    at_each_call(domain, [&](RandomWalk& walk) {
        walk.apply();
        const Solution& solution = walk.current();
        Context& context = walk.context();
        const InputFile file{"solution." + formats.front(), walk.text_of(solution)};
        std::vector<std::string> remarks;
        require(alike(context.evaluate(file, remarks), solution),
                "'evaluate' gives a written solution another value");
        // Reading may mend an infeasible one.
        if (solution.feasible()) {
            const SolutionPointer read = context.create();
            context.read(file, *read, remarks);
            require(remarks.empty(), "it objects to a feasible solution that it wrote: " +
                                         (remarks.empty() ? "" : remarks.front()));
            require(alike(*read, solution), "a solution has another value when it is read back");
        }
        for (const std::string& format : formats) {
            try {
                context.write(solution, format);
            } catch (const BadInput&) {
                continue;  // Such as a map of an instance without coordinates.
            }
        }
        context.json(solution);
    });
}

void distance(const Candidate& domain) {
    const auto* table = domain.plugin.table<jm_domain_distance>(JM_TABLE_DISTANCE);
    if (table == nullptr) {
        throw Skip("it has no distance");
    }
    double greatest = 0;
    at_each_call(domain, [&](RandomWalk& walk) {
        walk.apply();
        const auto between = [&](const Solution& a, const Solution& b) {
            return walk.context().distance(*table, a, b);
        };
        const double itself = between(walk.current(), walk.current());
        const double there = between(walk.current(), walk.mate());
        const double back = between(walk.mate(), walk.current());
        require(itself == 0, fmt::format("a solution is {} away from itself", itself));
        require(there <= 1, fmt::format("it gave a distance of {}, which is above 1", there));
        require(std::abs(there - back) <= rounding_of(1),
                fmt::format("it is {} from one solution to another, and {} back", there, back));
        greatest = std::max(greatest, there);
    });
    require(greatest > 0, "every distance was 0");
}

void deadlines(const Candidate& domain) {
    on_test_instances(domain, Scale::large, [](const TestInstance& test_instance) {
        RandomWalk walk(*test_instance.instance, 1);
        const auto timed = [&](const std::string& culprit, const std::function<void()>& call) {
            walk.allow(0.01);
            call();
            require(walk.overrun() < grace_seconds,
                    fmt::format("{} went on for {:.1f} s after the time was up", culprit,
                                walk.overrun()));
        };
        timed("constructing", [&] { walk.construct(); });
        const std::span<const jm_heuristic> heuristics = test_instance.instance->heuristics();
        for (std::uint32_t number = 0; number < heuristics.size(); ++number) {
            jm_move& move = walk.draw_move();
            move = {sizeof move,
                    number,
                    1,
                    1,
                    jm::infinity,
                    jm::infinity,
                    move.preference,
                    heuristics[number].kind == JM_CROSSOVER ? walk.mate().handle : nullptr};
            timed(walk.culprit(), [&] { walk.apply(); });
            under("after " + walk.culprit() + " was cut short",
                  [&] { walk.context().verify(walk.current()); });
        }
    });
}

// Cut short, with a first number that claims too much, and with one that is none.
std::vector<std::string> damaged(const std::string& content) {
    std::vector<std::string> all{"", content.substr(0, content.size() / 2), std::string(3, '\0')};
    const std::size_t first = std::min(content.find_first_of("0123456789"), content.size());
    const std::size_t end =
        std::min(content.find_first_not_of("0123456789", first), content.size());
    for (const char* number : {"2000000000", "-1", "nan"}) {
        all.push_back(content.substr(0, first) + number + content.substr(end));
    }
    return all;
}

void bad_input(const Candidate& domain) {
    const auto offer = [](const std::string& content, const std::function<void(InputFile)>& read) {
        for (const std::string& damage : damaged(content)) {
            try {
                read({"damaged", damage});
            } catch (const BadInput& refusal) {
                require(std::string_view(refusal.what()).find("damaged") != std::string_view::npos,
                        fmt::format("this message does not name the file: {}", refusal.what()));
            }
        }
    };
    on_test_instances(domain, Scale::small, [&](const TestInstance& test_instance) {
        offer(test_instance.file.content, [&](const InputFile& file) {
            const Instance instance(domain.plugin, {file}, test_instance.instance->settings());
            RandomWalk(instance, 1).construct();
        });
        if (!reads_solutions(domain)) {
            return;
        }
        RandomWalk walk(*test_instance.instance, 1);
        walk.construct();
        offer(walk.text_of(walk.current()), [&](const InputFile& file) {
            std::vector<std::string> warnings;
            walk.context().read(file, walk.mate(), warnings);
            walk.context().verify(walk.mate());
        });
    });
}

void generator(const Candidate& domain) {
    if (domain.plugin.table<void>(JM_TABLE_GENERATOR) == nullptr) {
        throw Skip("it has no generator");
    }
    const auto generate = [&](std::uint64_t seed) {
        return generate_instance(domain.plugin, 40, seed,
                                 Settings(domain.plugin.other_parameters()));
    };
    const InputFile file{"generated", generate(1)};
    require(generate(1) == file.content, "one seed gave two instances");
    require(generate(2) != file.content, "two seeds gave one instance");
    require(!domain.plugin.recognises_files() || domain.plugin.recognise({file}) != JM_FOREIGN,
            "'recognise' calls a generated instance foreign");
}

constexpr Test of_domains[]{
    {"loads", "An instance loads, and a solution can be built and written.",
     "start with the constructor, 'info', 'construct' and 'write'; no other test can run.", loads},
    {"costs", "Each claimed value equals the recomputed one.",
     "bring all that a solution caches up to date, on every path through that heuristic.", costs},
    {"sources", "A call leaves its mate untouched, and what it abandons or explores.",
     "only read the mate, and undo a move before you abandon it.", sources},
    {"cutoffs", "A heuristic that uses the cutoff never ends above it.",
     "undo the move and call move.abandon(), or do not declare JM_USES_CUTOFF.", cutoffs},
    {"local-search", "Local search never makes a solution worse, and follows the preference.",
     "keep only gains, with violation first and several objectives by jm::scalarise; or declare "
     "the heuristic a mutation.",
     local_search},
    {"copies", "A copy is equal to its original, and independent of it.",
     "hold a solution's data by value, or copy what is shared before changing it.", copies},
    {"seeds", "The same seed gives the same search.",
     "draw only from a jm::Random in the Context, only in 'construct', 'apply' and 'read'; keep "
     "nothing in static variables, and read no clock.",
     seeds},
    {"solutions", "A written solution reads back with the same value.",
     "make 'read' the inverse of 'write', and have it fill all that a solution caches.", solutions},
    {"distance", "Distance is from 0 to 1, the same both ways, and 0 to itself.",
     "return the share of their parts in which the two solutions differ.", distance},
    {"deadlines", "Long calls end soon after the time is up, with a valid solution.",
     "ask host.expired() inside long loops, and return when it is true.", deadlines},
    {"bad-input", "A damaged file is refused by name, without a crash.",
     "check each number before you use it, as jm::Reader does, and throw jm::BadInput.", bad_input},
    {"generator", "Generated instances depend on the seed alone, and are recognised.",
     "draw from jm::Random(seed), and have 'recognise' accept what 'generate' writes.", generator},
};

}  // namespace

std::span<const Test> domain_tests() { return of_domains; }

}  // namespace journeyman::conformance
