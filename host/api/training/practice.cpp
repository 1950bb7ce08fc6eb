#include "training/practice.hpp"

#include <fmt/format.h>

#include <cmath>

#include "library/solve.hpp"
#include "search/generator.hpp"
#include "search/search.hpp"
#include "store/schema.hpp"

namespace journeyman {

Practice::Practice(const Registry& registry, const Plugin& learner, InstanceSet instance_set,
                   CancellationToken cancellation)
    : registry_(registry),
      learner_(learner),
      instance_set_(std::move(instance_set)),
      cancellation_(std::move(cancellation)) {
    for (const InputFile& file : std::exchange(instance_set_.instances, {})) {
        given_.push_back(load(file));
    }
}

Practice::InstancePointer Practice::load(const InputFile& file) const {
    return std::make_shared<Instance>(*instance_set_.domain, std::vector{file},
                                      instance_set_.domain_settings);
}

jm_exercise* Practice::open(InstancePointer instance) {
    auto held = std::make_unique<InstancePointer>(std::move(instance));
    auto* exercise = reinterpret_cast<jm_exercise*>(held.get());
    const std::scoped_lock lock(open_mutex_);
    open_.emplace(exercise, std::move(held));
    return exercise;
}

void Practice::release(jm_exercise* exercise) {
    const std::scoped_lock lock(open_mutex_);
    open_.erase(exercise);
}

const Practice::InstancePointer& Practice::instance_of(jm_exercise* exercise) const {
    const std::scoped_lock lock(open_mutex_);
    const auto found = open_.find(exercise);
    if (found == open_.end()) {
        learner_.error().fault("it used an exercise that is not open");
    }
    return *found->second;
}

jm_exercise* Practice::open_given(std::uint64_t index) {
    if (index >= given_.size()) {
        learner_.error().fault(
            fmt::format("it opened instance {} and {} are given", index, given_.size()));
    }
    return open(given_[index]);
}

jm_exercise* Practice::open_recorded(const Records& records, std::size_t run) {
    return open(std::make_shared<Instance>(records.instance(run, registry_)));
}

bool Practice::generates() const {
    return instance_set_.domain != nullptr &&
           instance_set_.domain->table<void>(JM_TABLE_GENERATOR) != nullptr;
}

jm_exercise* Practice::generate(std::uint64_t size, std::uint64_t seed) {
    if (instance_set_.domain == nullptr) {
        throw BadInput("name a domain to generate instances of, with --domain");
    }
    return open(load(
        {fmt::format("generated-{}-{}", size, seed),
         generate_instance(*instance_set_.domain, size, seed, instance_set_.generator_settings)}));
}

std::size_t Practice::practise(jm_exercise* exercise, const jm_practice_request& request,
                               Records& records) {
    if (request.steps == 0 && !(request.seconds > 0 && std::isfinite(request.seconds))) {
        learner_.error().fault("it asked for a search with no budget");
    }
    RunOptions options;
    options.solver = jm::view(request.solver);
    options.assignments = jm::split(jm::view(request.settings), '\n');
    if (request.model != nullptr) {
        options.model = {std::string(jm::view(request.model->name)),
                         std::string(jm::view(request.model->content))};
    }
    options.budget = request.steps != 0 ? BudgetOption::steps(request.steps)
                                        : BudgetOption::seconds(request.seconds);
    options.clock = ClockKind::cpu;  // Outcomes stay comparable on a busy machine.
    options.seed = request.seed;
    options.record_cap = request.record != 0 ? default_record_cap : 0;

    Solve task(prepare_run({registry_, std::move(options), instance_of(exercise)}),
               {cancellation_});
    if (!store_) {
        store_ = temporary_store();
    }
    const std::int64_t id = task.store_in(*store_).id();
    task.save(task.search());
    return records.add(*store_, id);
}

void Practice::study(jm_exercise* exercise, const Budget& budget, std::uint64_t seed,
                     const Work& work) {
    const PreparedRun prepared(registry_, instance_of(exercise), budget, seed);
    const bool scalarised = (learner_.solver().traits & JM_MULTI_OBJECTIVE) == 0;
    const SolverView solver_view(*prepared.instance, learner_, {}, scalarised);
    SharedState shared(1, cancellation_);
    ThreadState thread(prepared, shared, 0);
    Search(thread, solver_view).hand_to(work);
}

}  // namespace journeyman
