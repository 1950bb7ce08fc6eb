// A domain with two objectives: order jobs on one machine, so that they finish early on average
// and are little past their due dates. journeyman/domain.hpp lists all that a domain may have.
#include <journeyman/domain.hpp>
#include <numeric>

namespace {

struct Job {
    double duration;
    double due;
};

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"my_front_domain", "Orders jobs by mean completion time and tardiness", {}},
                "pls"};
    }

    // The file has each job's duration and due date.
    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/) {
        jm::Reader reader(jm::only(files));
        do {
            jobs_.push_back(
                {reader.real("a duration", 0, 1e9), reader.real("a due date", 0, 1e12)});
        } while (!reader.at_end());
    }

    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& /*settings*/) {
        jm::Random random(seed);
        std::string text;
        for (std::uint64_t job = 0; job < size; ++job) {
            text += std::to_string(random.between(1, 100)) + " ";
            text += std::to_string(random.below(50 * size)) + "\n";
        }
        return text;
    }

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"mean completion", "", JM_MINIMISE}, {"tardiness", "", JM_MINIMISE}};
        info.dimension = jobs_.size();
        return info;
    }

    using Solution = std::vector<std::size_t>;  // The jobs, in order.

    class Context {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : jobs_(domain.jobs_), host_(host), random_(seed) {}

        // Explorations come last.
        static jm::Heuristics<Context, Solution> heuristics() {
            return {{"shake", JM_MUTATION, JM_USES_INTENSITY, &Context::shake},
                    {"descend", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Context::descend},
                    {"explore", JM_EXPLORATION, JM_USES_DEPTH, &Context::explore}};
        }

        void construct(Solution& order, const jm_preference* /*preference*/) {
            order.resize(jobs_.size());
            std::iota(order.begin(), order.end(), 0);
            random_.shuffle(order);
        }

        jm::Value value(const Solution& order) const {
            double time = 0;
            double completions = 0;
            double tardiness = 0;
            for (const std::size_t job : order) {
                time += jobs_[job].duration;
                completions += time;
                tardiness += std::max(time - jobs_[job].due, 0.0);
            }
            return jm::Value::of({completions / static_cast<double>(order.size()), tardiness});
        }

        std::string write(const Solution& order, std::string_view /*format*/) const {
            std::string text;
            for (const std::size_t job : order) {
                text += std::to_string(job + 1) + "\n";
            }
            return text;
        }

        void read(jm::File file, Solution& order, jm::Sink /*warn*/) const {
            jm::Reader reader(file);
            std::vector<bool> seen(jobs_.size());
            for (order.clear(); order.size() < jobs_.size(); seen[order.back()] = true) {
                order.push_back(reader.integer("a job", 1, jobs_.size()) - 1);
                if (seen[order.back()]) {
                    reader.fail("this job comes twice");
                }
            }
            reader.expect_end();
        }

    private:
        void shake(jm::Move& move, Solution& order) {
            for (int done = 0; done <= 4 * move.intensity(); ++done) {
                move_a_job(order);
            }
        }

        // The preference says which trade-off the solver is after. It takes minimised objectives.
        void descend(jm::Move& move, Solution& order) {
            const auto cost = [&](const Solution& candidate) {
                return jm::scalarise(*move.preference(), {value(candidate).objectives.data(), 2});
            };
            double least = cost(order);
            sample_neighbours(move, order, [&] {
                if (const double found = cost(neighbour_); found <= least) {
                    least = found;
                    order = neighbour_;
                }
            });
        }

        // Leaves the solution as it is, and offers its neighbours to the Pareto archive.
        void explore(jm::Move& move, Solution& order) {
            sample_neighbours(move, order, [&] {
                if (const jm::Value found = value(neighbour_);
                    host_.wanted(found.objectives.data())) {
                    host_.offer(neighbour_, found.objectives.data());
                }
            });
        }

        template <class Visit>
        void sample_neighbours(jm::Move& move, const Solution& order, Visit visit) {
            for (int done = 0; done < 10 + 300 * move.depth() && !host_.expired(); ++done) {
                neighbour_ = order;
                move_a_job(neighbour_);
                visit();
                move.add_work(1);  // It stands in for time under --steps.
            }
        }

        void move_a_job(Solution& order) {
            const auto from = order.begin() + random_.below(order.size());
            const std::size_t job = *from;
            order.erase(from);
            order.insert(order.begin() + random_.below(order.size() + 1), job);
        }

        const std::vector<Job>& jobs_;
        jm::Host host_;
        jm::Random random_;
        Solution neighbour_;
    };

private:
    std::vector<Job> jobs_;
};

}  // namespace

JOURNEYMAN_DOMAIN(Domain)
