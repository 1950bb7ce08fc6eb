#include <fmt/ranges.h>

#include <numeric>

#include "flowshop/gantt.hpp"
#include "flowshop/generator.hpp"
#include "flowshop/heuristics.hpp"
#include "flowshop/reader.hpp"
#include "hyflex/blocks.hpp"
#include "hyflex/permutation_check.hpp"
#include "journeyman/domain.hpp"

namespace flowshop {
namespace {

std::string numbered(std::span<const int> jobs, std::string_view separator) {
    Order numbers(jobs.size());
    std::ranges::transform(jobs, numbers.begin(), [](int job) { return job + 1; });
    return fmt::format("{}", fmt::join(numbers, separator));
}

Order read_order(jm::File file, hyflex::PermutationCheck& check) {
    Order order;
    for (hyflex::Rows rows(file, hyflex::Commas::separate); rows.next();) {
        const Order more = check.admit_all(rows.row());
        order.insert(order.end(), more.begin(), more.end());
    }
    return order;
}

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"flowshop",
                 "The order of jobs that takes them through a line of machines soonest",
                 {hyflex::heuristics_parameter(), hyflex::instance_parameter(),
                  jm::parameter::choice(
                      "rows", "auto", "auto|machines|jobs",
                      "What a row of times stands for, where the file does not show it.")}},
                "",
                "sol|txt",
                "",
                {jm::parameter::integer("machines", "20", 1, max_machines, "How many machines."),
                 jm::parameter::choice("kind", "uniform", kind_names,
                                       "Whether a job's or a machine's times are alike.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return recognise_shop(hyflex::opening(files));
    }
    static std::vector<std::string> labels(jm::Files files) { return shop_labels(jm::only(files)); }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return flowshop::generate(size, static_cast<int>(settings.integer("machines")), seed,
                                  settings.choice<Kind>("kind"));
    }

    Domain(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : problem_(read_shop(jm::only(files), settings.string("instance"),
                             settings.choice<RowKind>("rows"), warn)) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"makespan", ""}};
        info.heuristics = Heuristics::list();
        info.heuristic_set = "classic";
        info.dimension = problem_.jobs;
        return info;
    }
    double cost_scale() const {
        const int total = std::accumulate(problem_.times.begin(), problem_.times.end(), 0);
        return std::max(total, 1) / static_cast<double>(problem_.times.size());
    }

    using Solution = Schedule;

    class Context : public Heuristics {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : Heuristics(domain.problem_, host, seed),
              shop_(domain.problem_),
              before_(shop_.jobs) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            Heuristics::construct(solution);
        }
        jm::Value value(const Solution& solution) const { return solution.makespan; }
        jm::Value recompute(const Solution& solution) const {
            Order sorted = solution.order;
            std::ranges::sort(sorted);
            return {static_cast<double>(shop_.makespan(solution.order)),
                    sorted == hyflex::numbers_below(shop_.jobs) ? 0.0 : 1.0};
        }

        bool equal(const Solution& a, const Solution& b) const { return a.order == b.order; }
        // The share of the jobs whose predecessor differs.
        double distance(const Solution& a, const Solution& b) {
            for (int last = -1; const int job : a.order) {
                before_[job] = std::exchange(last, job);
            }
            int differing = 0;
            for (int last = -1; const int job : b.order) {
                differing += before_[job] != std::exchange(last, job) ? 1 : 0;
            }
            return static_cast<double>(differing) / shop_.jobs;
        }

        std::string write(const Solution& solution, std::string_view /*format*/) const {
            return fmt::format("# Makespan {}\n{}\n", solution.makespan,
                               numbered(solution.order, " "));
        }
        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            hyflex::PermutationCheck check("job", shop_.jobs);
            Order order = read_order(file, check);
            const Order absent = check.close();
            check.report(warn, fmt::format(" in {}; the order is mended", file.name));
            order.insert(order.end(), absent.begin(), absent.end());
            solution = {order, shop_.makespan(order)};
        }
        jm::Value evaluate(jm::File file, jm::Sink violation) const {
            hyflex::PermutationCheck check("job", shop_.jobs);
            const int makespan = shop_.makespan(read_order(file, check));
            check.close();
            check.report(violation);
            return {static_cast<double>(makespan), static_cast<double>(check.faults())};
        }

        std::string json(const Solution& solution) const {
            return fmt::format(R"({{"order":[{}]}})", numbered(solution.order, ","));
        }
        std::string summary(const Solution& solution) const {
            const int shown = std::min(shop_.jobs, 20);
            return fmt::format("Jobs: {}. Machines: {}. Order: {}{}\n", shop_.jobs, shop_.machines,
                               numbered(std::span(solution.order).first(shown), " "),
                               shown < shop_.jobs ? " ..." : "");
        }
        void draw(const Solution& solution, jm::Canvas canvas) const {
            draw_gantt(shop_, solution, canvas);
        }

    private:
        const Problem& shop_;
        std::vector<int> before_;
    };

private:
    Problem problem_;
};

}  // namespace
}  // namespace flowshop

JOURNEYMAN_DOMAIN(flowshop::Domain)
