#include "pareto/pareto_archive.hpp"

#include <algorithm>

#include "journeyman/base.hpp"
#include "pareto/bi_objective_archive.hpp"
#include "pareto/nd_tree.hpp"

namespace journeyman {

std::unique_ptr<ParetoArchive> ParetoArchive::create(std::size_t objectives, std::size_t cap) {
    if (cap != 0) {
        cap = std::max(cap, objectives);
    }
    if (objectives == 2) {
        return std::make_unique<BiObjectiveArchive>(cap);
    }
    if (objectives <= 3) {
        return std::make_unique<NdTree<3>>(cap);
    }
    return std::make_unique<NdTree<jm::max_objectives>>(cap);
}

}  // namespace journeyman
