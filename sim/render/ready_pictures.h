// The truth and a motion's last frame have one picture under each light. Those are drawn whole, and then read tile by
// tile as any other still is.
#pragma once

#include "sim/render/renderer.h"

namespace glint {

// Under a few lights. The renderers differ in their maps and scale only, so the truths among them are lit once.
class ReadyPictures {
 public:
  ReadyPictures(std::span<const Renderer* const> renderers, std::span<const Light> lights);

  // Null, unless both are among its own.
  const Image* of(const Renderer& renderer, const Light& light) const;

 private:
  std::span<const Renderer* const> renderers_;
  std::span<const Light> lights_;
  std::vector<std::vector<Image>> pictures_;
};

// It draws on demand whatever `ready` lacks.
class PictureStill : public Still {
 public:
  PictureStill(const Renderer& renderer, const Rect& pixels, const ReadyPictures* ready)
      : renderer_(renderer), rect_(pixels), ready_(ready) {}

  const Rect& rect() const override { return rect_; }
  void render(const Light& light, Stage stage, Frames frames, const FrameVisitor& visit) const override;
  size_t find_sparkles(std::span<const Light> lights, const SparkleSink& take) const override;

 private:
  // It holds at least `pixels`, and is made in `spare` unless it is ready.
  const Image& draw(const Light& light, Stage stage, const Rect& pixels, Image& spare) const;

  const Renderer& renderer_;
  Rect rect_;
  const ReadyPictures* ready_;
};

}  // namespace glint
