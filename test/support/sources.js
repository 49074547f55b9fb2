export * from "../../fixtures/layout.js";
