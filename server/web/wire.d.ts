// The protocol's types, which `./dev types` derives from the AsyncAPI document.
export * from '../../client-js/src/wire.js';
export as namespace Wire;
