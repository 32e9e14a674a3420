// The one Renderer: a shot in, pictures or the pixels that sparkle out. Whether it skips is its own affair.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "sim/render/sparkles.h"
#include "sim/render/stages.h"
#include "sim/scene/measured_pixels.h"

namespace glint {

class Highlights;
class ReadyPictures;

// What a picture shows. The G-buffer's parts are in [0, 1]; the normal is scaled to that.
enum class Stage : std::uint8_t { kShown, kLit, kDiffuse, kSpecular, kNormal, kAlbedo, kRoughness, kMetalness };

// A rectangle of a still camera's pixels, ready to be lit. It may be used from several threads.
class Still {
 public:
  using FrameVisitor = std::function<void(size_t frame, const Image& rows)>;
  enum class Frames : std::uint8_t { kAll, kLast };

  Still() = default;
  Still(const Still&) = delete;
  Still& operator=(const Still&) = delete;
  virtual ~Still() = default;

  virtual const Rect& rect() const = 0;
  // Gives the frames of the settled jitter cycle in linear values, some rows at a time, from the top.
  virtual void render(const Light& light, Stage stage, Frames frames, const FrameVisitor& visit) const = 0;
  // Of at most kLightsPerPass lights. Returns the number of pixels that it settled by skipping.
  virtual size_t find_sparkles(std::span<const Light> lights, const SparkleSink& take) const = 0;

  // The cycle's last frame, as RGB.
  Image picture(const Light& light, Stage stage = Stage::kShown) const;
  // Summed over the frames.
  Plane total_luminance(const Light& light, Stage stage) const;
};

// A frame of a motion, as it is shown.
struct MovingFrame {
  size_t light;
  int number;  // from 1
  const Image& image;
  const MeasuredPixels& measured;
  std::function<size_t()> count_sparkles;
};

class Renderer {
 public:
  explicit Renderer(const Shot& shot, Emission emission = Emission::kLights);

  Renderer within(const Shape& region_uv) const;
  Renderer in(const Scene& scene) const;
  Renderer showing(Emission emission) const { return Renderer(shot_, emission); }

  // Its stills are the last frame of the scene's motion. They take the lights as they were before it.
  Renderer at_last_frame() const;

  bool is_truth() const { return shot_.truth; }
  bool shows_last_frame() const { return shot_.last_frame; }
  const Camera& camera() const { return stages_.camera(); }
  const Scene& scene() const { return shot_.scene; }
  const Scale& scale() const { return shot_.scale; }
  const Shape& region_uv() const { return shot_.region_uv; }
  std::string_view region_name() const { return shot_.region_name; }
  float nits() const { return shot_.profile.nits; }
  const Material& material() const { return shot_.material; }
  // Whether a light gives one picture, which is best drawn whole, and not a cycle of jitter.
  bool has_one_picture() const { return shot_.truth || shot_.last_frame; }
  // How many pixels away the black beyond a lid's outline can dim a pixel, through jitter and the filters.
  int outline_reach() const;
  size_t frame_count() const { return has_one_picture() ? 1 : stages_.frame_count(); }

  // The units of parallel work, the same for any thread count.
  std::vector<Rect> tiles() const { return tiles(camera().pixels()); }
  std::vector<Rect> tiles(const Rect& all) const;

  // The texels that `still`, and `render_motion`, will read. They use the material's window only, so they can run
  // before a bake.
  void add_needs(const Rect& pixels, TexelNeeds& needs) const;
  void add_motion_needs(const Rect& also, TexelNeeds& needs) const;

  // Surveys the smooth surfaces now, so that the threads of several tiles need not wait for one to do it.
  void prepare_to_find_sparkles() const { highlights(); }

  // It takes its pictures from `ready` where they are there. The result must not outlive this.
  std::unique_ptr<Still> still(const Rect& pixels, const ReadyPictures* ready = nullptr) const;

  // The scene's motion, from the still steady state. Frames hold what their camera measures, and `also`. They come
  // from several threads, but in order for each light.
  void render_motion(std::span<const Light> lights, const Rect& also,
                     const std::function<void(const MovingFrame&)>& visit) const;

 private:
  friend class PictureStill;
  friend class ReadyPictures;
  struct LazyHighlights;

  const Highlights& highlights() const;

  Shot shot_;
  Emission emission_;
  Stages stages_;
  std::shared_ptr<LazyHighlights> highlights_;  // made on first use, as it needs the maps
};

}  // namespace glint
