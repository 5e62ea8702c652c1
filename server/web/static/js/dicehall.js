// The client library. The build bundles it into this one module, which other sites may import too.

export * from '../../../../client-js/src/index.js';
