// Runs a compiled ProblemDomain of HyFlex. docs/java.md describes it.
#include <filesystem>

#include "java/domain_object.hpp"
#include "java/instance_file.hpp"
#include "journeyman/domain.hpp"

namespace {

using java::Object;

int chosen_instance(const java::InstanceFile& file, const jm::Settings& settings) {
    if (settings.has("instance")) {
        return static_cast<int>(settings.integer("instance"));
    }
    if (file.instances.size() != 1) {
        throw jm::BadInput(file.instances.empty()
                               ? "`instance` is missing"
                               : "it lists several instances; choose one with --set instance=N");
    }
    return file.instances.front();
}

// Puts the file's name before the user's mistakes that `work` finds.
template <class Work>
auto naming(jm::File file, Work&& work) {
    try {
        return work();
    } catch (const jm::BadInput& bad) {
        throw jm::BadInput(std::string(file.name) + ": " + bad.what());
    }
}

Object load_domain(jm::File file, const java::InstanceFile& read, const jm::Settings& settings) {
    const int instance = chosen_instance(read, settings);
    const std::string folder = std::filesystem::absolute(file.name).parent_path();
    return Object::create(
        "journeyman/Domain",
        "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I)V",
        Object::of(read.classpath), Object::of(folder), Object::of(read.class_name),
        Object::of(read.arguments), instance);
}

class JavaDomain {
public:
    static jm::DomainAbout about() {
        return {{"java",
                 "A problem domain written for HyFlex, in Java",
                 {jm::parameter::integer("instance", "", 0, INT32_MAX,
                                         "The number of the instance, in place of the file's")}}};
    }

    static std::uint32_t recognise(jm::Files files) {
        return files.size() == 1 && java::is_instance_file(files[0]) ? JM_RECOGNISED : JM_FOREIGN;
    }

    static std::vector<std::string> labels(jm::Files files) {
        const std::vector<int> instances = java::read_instance_file(jm::only(files)).instances;
        std::vector<std::string> all(instances.size() > 1 ? instances.size() : 0);
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] = std::to_string(instances[index]);
        }
        return all;
    }

    JavaDomain(jm::Files files, const jm::Settings& settings, jm::Sink /*warn*/)
        : file_(java::read_instance_file(jm::only(files))),
          domain_(naming(files[0], [&] { return load_domain(files[0], file_, settings); })),
          heuristics_(
              naming(files[0], [&] { return java::DomainObject(domain_, 1).heuristics(); })) {}

    jm::InstanceInfo info() const {
        return {.objectives = {{"objective", ""}},
                .heuristics = heuristics_,
                .heuristic_set = file_.class_name,
                .name = "",
                .inputs_hash = domain_.text_of("hash")};
    }

    using Solution = java::SharedSolution;

    class Context {
    public:
        Context(const JavaDomain& domain, jm::Host host, std::uint64_t seed)
            : host_(host), object_(std::make_shared<java::DomainObject>(domain.domain_, seed)) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            solution = object_->construct(host_);
        }
        void apply(jm::Move& move, Solution& solution, const Solution* mate) {
            solution = solution->owner->apply(host_, move, *solution,
                                              mate != nullptr ? mate->get() : nullptr);
        }
        jm::Value value(const Solution& solution) { return solution->objective; }
        jm::Value recompute(const Solution& solution) { return solution->owner->value(*solution); }
        bool equal(const Solution& a, const Solution& b) { return a->owner->equal(*a, *b); }

        std::string write(const Solution& solution, std::string_view /*format*/) {
            const std::string text = solution->owner->text(*solution);
            return text.ends_with('\n') ? text : text + "\n";
        }

    private:
        jm::Host host_;
        std::shared_ptr<java::DomainObject> object_;
    };

private:
    java::InstanceFile file_;
    Object domain_;
    std::vector<jm::Heuristic> heuristics_;
};

}  // namespace

JOURNEYMAN_DOMAIN(JavaDomain)
