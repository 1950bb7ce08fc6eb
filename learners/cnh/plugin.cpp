// The conditional neural heuristic of Fan et al. (2024). docs/cnh.md lists what follows their
// program rather than their paper, and what is ours.
#include "cnh/learner.hpp"

JOURNEYMAN_LEARNER(cnh::Learner<cnh::Method::cnh>)
