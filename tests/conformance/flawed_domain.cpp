// Digits, whose sum is to be least.
#include <algorithm>
#include <memory>
#include <numeric>

#include "flaw.hpp"
#include "journeyman/domain.hpp"

namespace {

class Digits {
public:
    static jm::DomainAbout about() {
        return {{flawed("namesake") ? "qap" : "digits", "", {}}, "simple"};
    }
    static std::uint32_t recognise(jm::Files /*files*/) {
        if (flawed("covets")) {
            return JM_RECOGNISED;
        }
        return flawed("foreign") ? JM_FOREIGN : JM_READABLE;
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& /*settings*/) {
        static int calls = 0;
        return std::to_string(size) + " # " + std::to_string(flawed("generator") ? ++calls : seed);
    }

    Digits(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
        : count_(flawed("gullible") ? std::stoi(std::string(files[0].content.substr(0, 4)))
                                    : jm::Reader(files[0]).integer("the count", 1, 1000)) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"sum", ""}};
        if (flawed("halves") || flawed("unheeding")) {
            info.objectives.push_back({"forgotten", ""});
        }
        info.heuristics = {{"redraw", JM_MUTATION, JM_USES_CUTOFF},
                           {"lower", JM_LOCAL_SEARCH},
                           {"borrow", JM_CROSSOVER}};
        return info;
    }

    struct Solution {
        std::shared_ptr<std::vector<int>> digits;
    };

    class Context {
    public:
        Context(const Digits& domain, jm::Host /*host*/, std::uint64_t seed)
            : count_(domain.count_), own_random_(seed) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            if (flawed("unbuilt")) {
                throw std::logic_error("not written yet");
            }
            solution.digits = std::make_shared<std::vector<int>>(count_);
            std::generate(solution.digits->begin(), solution.digits->end(),
                          [&] { return random().below(10); });
        }

        void apply(jm::Move& move, Solution& solution, const Solution* mate) {
            const std::size_t place = random().below(count_);
            int& digit = solution.digits->at(place);
            if (move.heuristic() == 0) {
                redraw(move, solution, digit);
            } else if (move.heuristic() == 1) {
                digit = flawed("climbs") ? 9 : digit / 2;
                keep_busy(flawed("dawdles") && count_ == 1000 ? 0.6 : 0);
            } else if (flawed("robs")) {
                std::swap(digit, mate->digits->at(place));
            } else {
                digit = mate->digits->at(place);
            }
            lies_ = flawed("lies") && move.heuristic() == 1;
        }

        jm::Value value(const Solution& solution) const {
            if (flawed("unheeding")) {
                return recompute(solution);
            }
            return flawed("nan") && solution.digits->front() == 0 ? NAN
                                                                  : sum_of(solution) - lies_ * 0.5;
        }
        jm::Value recompute(const Solution& solution) const {
            const double sum = sum_of(solution);
            return flawed("unheeding") ? jm::Value::of({sum, 2 * sum}) : sum;
        }

        static void copy(const Solution& from, Solution& to) {
            to.digits =
                flawed("shares") ? from.digits : std::make_shared<std::vector<int>>(*from.digits);
        }
        static void adopt(const Solution& from, Solution& to) { copy(from, to); }
        static bool equal(const Solution& a, const Solution& b) {
            return flawed("undiscerning") || *a.digits == *b.digits;
        }
        double distance(const Solution& a, const Solution& b) {
            if (flawed("peeks")) {
                random().next();
            }
            const double apart = (sum_of(a) - sum_of(b)) / (9.0 * count_);
            return flawed("lopsided") ? std::max(apart, 0.0)
                                      : std::abs(apart) * (flawed("far") ? 100 : 1);
        }

        static std::string json(const Solution& /*solution*/) {
            if (flawed("babbles")) {
                return R"({"digits": [1, })";
            }
            return flawed("usurps") ? R"({"a": [{}], "feasible": true})"
                                    : R"({"a": {"feasible": 1}})";
        }
        static std::string summary(const Solution& /*solution*/) { return ""; }

        static std::string write(const Solution& solution, std::string_view /*format*/) {
            std::string text;
            for (const int digit : *solution.digits) {
                text += std::to_string(digit) + " ";
            }
            return text;
        }
        void read(jm::File file, Solution& solution, jm::Sink /*warn*/) {
            jm::Reader reader(file);
            solution.digits = std::make_shared<std::vector<int>>(count_);
            for (int& digit : *solution.digits) {
                digit = reader.integer("a digit", 0, 9) / (flawed("misreads") ? 2 : 1);
            }
            lies_ = false;
        }

    private:
        static double sum_of(const Solution& solution) {
            return std::accumulate(solution.digits->begin(), solution.digits->end(), 0);
        }

        jm::Random& random() {
            static jm::Random shared(1);
            return flawed("static") ? shared : own_random_;
        }

        void redraw(jm::Move& move, const Solution& solution, int& digit) {
            const int before = std::exchange(digit, random().below(10));
            if (flawed("throws") && digit == 7) {
                throw std::runtime_error("seven is unlucky");
            }
            if (flawed("crashes") && digit == 7) {
                std::abort();
            }
            keep_busy(flawed("hangs") ? 1e3 : 0);
            if (sum_of(solution) > move.cutoff() && !flawed("overshoots")) {
                digit = flawed("litters") ? digit : before;
                move.abandon();
            }
        }

        std::size_t count_;
        jm::Random own_random_;
        bool lies_ = false;
    };

private:
    std::size_t count_;
};

}  // namespace

JOURNEYMAN_DOMAIN(Digits)
