// cp [-afprRT] SOURCE... DESTINATION
#include "runtime/tools/files/copier.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome gnuCp(Invocation& call) {
  Options options(call, "afprRT");
  if (!options.scan() || call.environment("POSIXLY_CORRECT"))
    return declined;
  std::vector<Transfer> transfers;
  const Destination kind = options.has('T') ? Destination::IsFile : Destination::MayBeDirectory;
  if (const auto outcome = planTransfers(call, "cp", options.operands(), kind, transfers))
    return *outcome;
  const bool archives = options.has('a');
  const Copier::Manner manner{.recurses = archives || options.has('r') || options.has('R'),
                              .preserves = archives || options.has('p'),
                              .keepsLinks = archives,
                              .forces = options.has('f')};
  Errand errand(call, "cp");
  Copier copier(errand, manner);
  return errand.run(transfers, manner.recurses,
                    [&](const Transfer& transfer) { return copier.copy(transfer); });
}

} // namespace rc::tools
