#include "sim/formats/image_module.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

namespace glintsim {

const ImageModule& image_module() {
  static const ImageModule* const module = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&image_module), &library);
    const Path path = std::filesystem::canonical(library.dli_fname).parent_path() / GLINTSIM_IMAGE_MODULE;
    void* handle = dlopen(path.c_str(), RTLD_LAZY);
    const void* table = handle != nullptr ? dlsym(handle, "glintsim_image_module") : nullptr;
    if (table == nullptr) throw std::runtime_error(fmt::format("cannot load the image module: {}", dlerror()));
    return static_cast<const ImageModule*>(table);
  }();
  return *module;
}

}  // namespace glintsim
